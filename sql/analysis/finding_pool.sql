-- The rules of the itemsets with the highest bounds.
select rule_id, itemset_id, antecedent_id, consequent_id, size, support_count, antecedent_count, confidence, lift, corrected_p_value
from rule_measures
where run_id = {{ run_id }} and itemset_id in (select itemset_id from best_bounds)
