{% import "macros/statistics.sql" as statistics %}
-- The best rule of each pooled itemset, if it is significant both as a rule and beyond what its
-- parts and basket sizes explain.
with significant as (
    from ({% with subject = "pool" %}{% include "analysis/graded_rules.sql" %}{% endwith %})
    where is_best
        and corrected_p_value <= {{ significance }}
        and support_count > expected_count
        and {{ statistics.surprise("support_count", "expected_count", "antecedent_count") }} >= {{ least_surprise }}
)
select rule_id, score, size, support_count, antecedent_count, confidence, lift, item_ids, antecedent, consequent
from significant
join (
    select
        rule_id,
        list(item_id) filter (where not is_required) as item_ids,
        list(name order by lower(name), name) filter (where members.itemset_id = antecedent_id) as antecedent,
        list(name order by lower(name), name) filter (where members.itemset_id = consequent_id) as consequent
    from (select *, unnest([antecedent_id, consequent_id]) as side_id from significant)
    join itemset_items as members on members.run_id = {{ run_id }} and members.itemset_id = side_id
    join run_items using (run_id, item_id)
    group by rule_id
) as members using (rule_id)
