-- The itemsets of two or more items that a count of the wanted ones has to pass through, each with its
-- two parents: itself without its most bought item, and without the second most bought.
with recursive
parents as materialized (
    select
        itemset_id,
        cast(count(*) as integer) as size,
        arg_min(rest_id, item) as prefix_id,
        arg_min(rest_id, item, 2)[2] as sibling_id
    from ({{ itemsets.members }})
    where rest_id is not null
    group by itemset_id
),
needed as (
    select itemset_id from ({{ itemsets.wanted }})
    union
    select unnest([prefix_id, sibling_id]) from needed join parents using (itemset_id)
)
from parents semi join needed using (itemset_id)
