{% import "macros/chance.sql" as chance %}
-- One row per graded rule, with its claim to room on the page: variations come after all others.
select
    rule_id, itemset_id, antecedent_id, consequent_id, size, support_count, confidence, lift,
    adjusted_lift, is_significant, customers, score, is_best,
    coalesce(effective_customers < {{ chance.fewest_buyers() }} and customers < support_count, false)
        as has_few_buyers,
    row_number() over (
        order by is_best desc, score desc, confidence desc, support_count desc, rule_id
    ) as place
from ({{ graded }})
