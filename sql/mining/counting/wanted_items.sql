-- The single items that are wanted, or that are in a pair of the family.
select itemset_id, item_id, support_count
from ({{ itemsets.items }})
where itemset_id in (
    select itemset_id from ({{ itemsets.wanted }})
    union all
    select unnest([prefix_id, sibling_id]) from {{ family }} where size = 2
)
