{% import "macros/chance.sql" as chance %}
{% import "macros/results.sql" as results %}
{% import "macros/rules.sql" as rules %}

{# A run's id inside `from runs, lateral (...)`, which lets a filter on runs skip the others' work.
   Given a bare column, DuckDB 2 unnests that join, works out every run, and only then filters. #}
{% macro each_run() %}abs(runs.run_id){% endmacro %}

{# One row per rule of a run, with all that is known of it. #}
{% macro of_rules(run) -%}
{% set joined %}
with labels as materialized ({{ results.labels(run) }})
select
    counted.* exclude (run_id),
    antecedent.label as antecedent, antecedent.codes as antecedent_codes,
    consequent.label as consequent, consequent.codes as consequent_codes,
    antecedent.fingerprint as antecedent_print, consequent.fingerprint as consequent_print,
    scores.* exclude (itemset_id),
    best_confidence
from ({{ rules.counted(run) }}) as counted
left join labels as antecedent on antecedent.itemset_id = counted.antecedent_id
left join labels as consequent on consequent.itemset_id = counted.consequent_id
left join ({{ chance.judged(run) }}) as scores on scores.itemset_id = counted.itemset_id
left join (
    {{ results.best_simpler_confidence(run, "select consequent_id from rules where run_id = " ~ run) }}
) as simpler on simpler.itemset_id = counted.itemset_id and simpler.consequent_id = counted.consequent_id
{% endset %}
-- What a row needs no other rows for comes last, so that it is done only for the rows that are read.
select
    rule_id,
    cast(antecedent as varchar) as antecedent,
    cast(consequent as varchar) as consequent,
    {{ rules.columns() }},
    score,
    {{ results.redundancy() }},
    {{ results.key_of("antecedent_print", "consequent_print") }} as rule_key,
    cast(antecedent_codes as varchar) as antecedent_codes,
    cast(consequent_codes as varchar) as consequent_codes,
    expected_count, adjusted_lift, is_significant, customers, effective_customers
from ({{ rules.tested(joined) }}) as tested
{%- endmacro %}
