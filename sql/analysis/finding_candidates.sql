{% import "macros/results.sql" as results %}
{% import "macros/statistics.sql" as statistics %}
{% set best_rules %}
select rules.*, antecedent.support_count as antecedent_count,
    consequent.support_count as consequent_count
from (
    from rules
    where run_id = {{ run_id }} and itemset_id in (select itemset_id from best_bounds)
    qualify row_number() over (partition by itemset_id order by confidence desc, lift desc, rule_id) = 1
) as rules
join itemsets as antecedent
    on antecedent.run_id = {{ run_id }} and antecedent.itemset_id = antecedent_id
join itemsets as consequent
    on consequent.run_id = {{ run_id }} and consequent.itemset_id = consequent_id
{% endset %}
-- The best rule of each itemset in `best_bounds`, if it is significant both as a rule and beyond
-- what its parts and the sizes of baskets explain.
with significant as materialized (
    select rule_id, score, support_count, confidence, lift, antecedent_id, consequent_id
    from ({{ statistics.with_fisher(best_rules, "support_count", "antecedent_count", "consequent_count", receipt_count) }})
    join ({{ results.scores(run_id, "select itemset_id from best_bounds") }}) using (itemset_id)
    where {{ statistics.corrected("p_value", tests) }} <= {{ significance }}
        and support_count > expected_count
        and {{ statistics.surprise("support_count", "expected_count", "antecedent_count") }} >= {{ least_surprise }}
)
select
    rule_id, score, significant.support_count, confidence, lift,
    list_distinct(list(case when not is_required then item_id end)) as item_ids,
    list(name) filter (where side_id = antecedent_id) as antecedent,
    list(name) filter (where side_id = consequent_id) as consequent
from itemset_items as members
join (select *, unnest([antecedent_id, consequent_id]) as side_id from significant) as significant
    on members.itemset_id = side_id
join run_items using (run_id, item_id)
where run_id = {{ run_id }}
group by all
