{% import "macros/measures.sql" as measures %}
{% import "macros/statistics.sql" as statistics %}

{# One row per stored rule, with its four counts: n receipts hold both sides, a the antecedent and c
   the consequent, out of t. `run` is for a lateral join, where DuckDB cannot tell the tables' sizes,
   and only left joins are sure to stay in an order that makes no product of two tables. #}
{% macro counted(run=none) -%}
select
    rules.*,
    antecedent.size + consequent.size as size,
    rules.support_count as n,
    antecedent.support_count as a,
    consequent.support_count as c,
    totals.transaction_count as t,
    totals.rules_tested
{% if run %}
from (select * from rules where run_id = {{ run }}) as rules
{% for side in ["antecedent", "consequent"] %}
left join (select * from itemsets where run_id = {{ run }}) as {{ side }} on {{ side }}.itemset_id = {{ side }}_id
{% endfor %}
left join (select * from runs as own where own.run_id = {{ run }}) as totals on true
{% else %}
from rules
{% for side in ["antecedent", "consequent"] %}
join itemsets as {{ side }} on {{ side }}.run_id = rules.run_id and {{ side }}.itemset_id = {{ side }}_id
{% endfor %}
join runs as totals on totals.run_id = rules.run_id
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
