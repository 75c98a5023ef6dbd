{% import "macros/results.sql" as results %}
-- The rules that are shown, readable and with every measure.
with labels as materialized (
    {{ results.labels(run_id, "select unnest([antecedent_id, consequent_id]) from " ~ shown) }}
)
select
    antecedent.label as antecedent,
    consequent.label as consequent,
    measures.support_count, measures.support, measures.confidence, measures.lift,
    shown.expected_count, shown.adjusted_lift, shown.is_significant,
    shown.customers, shown.effective_customers,
    shown.score, shown.improvement, shown.is_redundant,
    money.revenue, money.margin, money.mean_basket_value,
    shown.missed_receipts,
    money.open_receipts,
    money.missed_revenue,
    antecedent.codes as antecedent_codes,
    consequent.codes as consequent_codes,
    measures.* exclude (support_count, support, confidence, lift),
    {{ results.rule_key("antecedent", "consequent") }} as rule_key
from {{ shown }} as shown
join (from rule_measures
    where run_id = {{ run_id }} and rule_id in (select rule_id from {{ shown }})) as measures
    on measures.rule_id = shown.rule_id
join labels as antecedent on antecedent.itemset_id = shown.antecedent_id
join labels as consequent on consequent.itemset_id = shown.consequent_id
left join {{ money }} as money on money.rule_id = shown.rule_id
order by shown.place
