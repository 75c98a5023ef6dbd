{% import "macros/measures.sql" as measures %}
{% import "macros/statistics.sql" as statistics %}
{% set counts %}
select
    rules.*,
    antecedent.size + consequent.size as size,
    rules.support_count as n,
    antecedent.support_count as a,
    consequent.support_count as c,
    runs.transaction_count as t,
    runs.rules_tested
from rules
join itemsets as antecedent
    on antecedent.run_id = rules.run_id and antecedent.itemset_id = rules.antecedent_id
join itemsets as consequent
    on consequent.run_id = rules.run_id and consequent.itemset_id = rules.consequent_id
join runs on runs.run_id = rules.run_id
{% endset %}
-- n receipts hold both sides, a the antecedent and c the consequent, out of t.
select
    run_id, rule_id, itemset_id, antecedent_id, consequent_id,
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
from ({{ statistics.with_fisher(counts, "n", "a", "c", "t") }}) as tested
