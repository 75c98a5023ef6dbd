{% import "macros/results.sql" as results %}
-- One row per rule of a run, with its labels and the key that it has in every run.
with labels as materialized (
    {{ results.labels(run_id, "select unnest([antecedent_id, consequent_id]) from rules where run_id = " ~ run_id) }}
)
select
    {{ results.rule_key("antecedent", "consequent") }} as rule_key,
    antecedent.label as antecedent, consequent.label as consequent,
    rules.itemset_id, antecedent_id, consequent_id, support_count, antecedent_count, consequent_count
from rule_measures as rules
join labels as antecedent on antecedent.itemset_id = antecedent_id
join labels as consequent on consequent.itemset_id = consequent_id
where run_id = {{ run_id }}
