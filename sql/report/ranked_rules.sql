-- One row per graded rule, with its claim to room on the page: variations come after all others.
select
    rule_id, itemset_id, antecedent_id, consequent_id, size, support_count, confidence, lift,
    adjusted_lift, is_significant, customers, score, is_best, has_few_buyers, is_habit,
    row_number() over (
        order by is_best desc, is_habit, score desc, confidence desc, support_count desc, rule_id
    ) as place
from ({{ graded }})
