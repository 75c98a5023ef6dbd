{% import "macros/results.sql" as results %}
-- The lateral join lets a filter on run_id skip the other runs' work.
select runs.run_id, details.*
from runs, lateral (
    select
        itemsets.itemset_id,
        cast(labels.label as varchar) as items,
        size,
        support_count,
        cast(support_count / runs.transaction_count as double) as support,
        {{ results.closure() }},
        cast(labels.codes as varchar) as codes
    from itemsets
    join ({{ results.labels("runs.run_id") }}) as labels on labels.itemset_id = itemsets.itemset_id
    left join ({{ results.best_supersets("runs.run_id") }}) as supersets
        on supersets.itemset_id = itemsets.itemset_id
    where itemsets.run_id = runs.run_id and not is_helper
) as details
