-- The wanted rules that hold no postage, tip or the like.
select rule_id, antecedent_id, consequent_id, antecedent_count, support_count
from {{ wanted }}
where itemset_id not in (
    select itemset_id from itemset_items
    where run_id = {{ run.run_id }} and item_id in (select item_id from ({{ non_products }}))
)
