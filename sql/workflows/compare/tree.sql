-- The wanted itemsets and their ancestors, as runs/holders.sql reads them.
with recursive
parents as materialized (
    select itemset_id, count(*) as size, min(item) as item_id, arg_min_null(rest_id, item) as parent_id
    from {{ members }}
    group by itemset_id
),
needed as (
    select itemset_id from {{ wanted }}
    union
    select parent_id from needed join parents using (itemset_id)
)
from parents semi join needed using (itemset_id)
