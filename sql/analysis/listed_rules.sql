{% import "macros/results.sql" as results %}
-- The rules in `shown`, readable and with every measure.
with labels as materialized (
    {{ results.labels(run_id, "select unnest([antecedent_id, consequent_id]) from shown") }}
)
select
    antecedent.label as antecedent,
    consequent.label as consequent,
    measures.support_count, measures.support, measures.confidence, measures.lift,
    shown.score, shown.improvement, shown.is_redundant,
    money.revenue, money.margin, money.mean_basket_value,
    measures.antecedent_count - measures.support_count as missed_receipts,
    money.missed_revenue,
    measures.* exclude (support_count, support, confidence, lift),
    {{ results.rule_key("antecedent", "consequent") }} as rule_key
from shown
join (from rule_measures
    where run_id = {{ run_id }} and rule_id in (select rule_id from shown)) as measures
    on measures.rule_id = shown.rule_id
join labels as antecedent on antecedent.itemset_id = shown.antecedent_id
join labels as consequent on consequent.itemset_id = shown.consequent_id
left join rule_money as money on money.rule_id = shown.rule_id
order by shown.place
