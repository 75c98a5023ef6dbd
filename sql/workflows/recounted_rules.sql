-- The counts of each rule in `rules` on the receipts in `lines`.
with counts as (from {{ counts }})
select
    rule_key,
    coalesce(whole.support_count, 0) as support_count,
    coalesce(antecedent.support_count, 0) as antecedent_count,
    coalesce(consequent.support_count, 0) as consequent_count
from {{ rules }} as rules
left join counts as whole on whole.itemset_id = rules.itemset_id
left join counts as antecedent on antecedent.itemset_id = rules.antecedent_id
left join counts as consequent on consequent.itemset_id = rules.consequent_id
