-- The itemsets of `wanted` and their ancestors. An itemset's parent lacks its most bought item.
with recursive
parents as materialized (
    select
        members.itemset_id,
        count(*) as size,
        arg_min(members.item_id, run_items.itemset_id) as item_id,
        arg_min_null(rest_id, run_items.itemset_id) as parent_id
    from itemset_items as members
    join run_items using (run_id, item_id)
    where run_id = {{ run_id }}
    group by members.itemset_id
),
needed as (
    select itemset_id from {{ wanted }}
    union
    select parent_id from needed join parents using (itemset_id)
)
from parents semi join needed using (itemset_id)
