{% import "macros/results.sql" as results %}
{% import "macros/details.sql" as details %}
{% set run = details.each_run() %}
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
    left join ({{ results.labels(run) }}) as labels on labels.itemset_id = itemsets.itemset_id
    left join ({{ results.best_supersets(run) }}) as supersets
        on supersets.itemset_id = itemsets.itemset_id
    where itemsets.run_id = {{ run }} and not is_helper
) as details
