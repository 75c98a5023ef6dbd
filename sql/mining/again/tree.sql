-- Itemsets as a tree: each has its parent's items, and one more. A single item's id is its negative.
with nodes as materialized (
    select cast(row_number() over () as integer) as itemset_id, len(item_ids) as size, * from {{ itemsets }}
)
select nodes.*, nodes.item_ids[-1] as item_id, -item_ids[1] as parent_id from nodes where size = 2
union all
select nodes.*, nodes.item_ids[-1], parents.itemset_id
from nodes
join nodes as parents on parents.item_ids = nodes.item_ids[:-2]
where nodes.size > 2
union all by name
select distinct -item_ids[1] as itemset_id, 1 as size, item_ids[1] as item_id from nodes where size = 2
