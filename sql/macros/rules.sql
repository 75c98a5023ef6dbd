{% import "macros/measures.sql" as measures %}
{% import "macros/statistics.sql" as statistics %}

{# One row per stored rule, with its four counts: n receipts hold both sides, a the antecedent and c
   the consequent, out of t. #}
{% macro counted(run=none) -%}
select
    rules.*,
    antecedent.size + consequent.size as size,
    rules.support_count as n,
    antecedent.support_count as a,
    consequent.support_count as c,
    totals.transaction_count as t,
    totals.rules_tested
from rules
join itemsets as antecedent
    on antecedent.run_id = rules.run_id and antecedent.itemset_id = rules.antecedent_id
join itemsets as consequent
    on consequent.run_id = rules.run_id and consequent.itemset_id = rules.consequent_id
join runs as totals on totals.run_id = rules.run_id
{% if run %}
where rules.run_id = {{ run }}
{% endif %}
{%- endmacro %}

{# `tested` adds `p_value` to a query of such rows, and `columns` are then every measure. #}
{% macro tested(query) %}{{ statistics.with_fisher(query, "n", "a", "c", "t") }}{% endmacro %}

{% macro columns() -%}
itemset_id, antecedent_id, consequent_id,
    cast(size as integer) as size,
    support_count, a as antecedent_count, c as consequent_count, support, confidence, lift,
{% for name in [
    "coverage", "reverse_confidence", "leverage", "conviction", "zhangs_metric", "jaccard", "cosine",
    "kulczynski", "imbalance", "certainty", "odds_ratio", "phi", "chi_squared", "confidence_low",
    "confidence_high", "lift_low", "lift_high",
] %}
    cast({{ measures[name]("n", "a", "c", "t") }} as double) as {{ name }},
{% endfor %}
    p_value,
    {{ statistics.corrected("p_value", "rules_tested") }} as corrected_p_value
{%- endmacro %}
