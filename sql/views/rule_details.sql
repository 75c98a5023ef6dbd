{% import "macros/chance.sql" as chance %}
{% import "macros/results.sql" as results %}
-- The lateral join lets a filter on run_id skip the other runs' work.
select runs.run_id, details.*
from runs, lateral (
    with labels as ({{ results.labels("runs.run_id") }})
    select
        rule_id,
        cast(antecedent.label as varchar) as antecedent,
        cast(consequent.label as varchar) as consequent,
        measures.* exclude (run_id, rule_id),
        scores.score,
        {{ results.redundancy() }},
        {{ results.rule_key("antecedent", "consequent") }} as rule_key,
        cast(antecedent.codes as varchar) as antecedent_codes,
        cast(consequent.codes as varchar) as consequent_codes,
        scores.* exclude (itemset_id, score)
    from rule_measures as measures
    join labels as antecedent on antecedent.itemset_id = measures.antecedent_id
    join labels as consequent on consequent.itemset_id = measures.consequent_id
    join ({{ chance.judged("runs.run_id") }}) as scores on scores.itemset_id = measures.itemset_id
    left join (
        {{ results.best_simpler_confidence("runs.run_id", "select * from rules where rules.run_id = runs.run_id") }}
    ) as simpler
        on simpler.itemset_id = measures.itemset_id and simpler.antecedent_id = measures.antecedent_id
    where measures.run_id = runs.run_id
) as details
