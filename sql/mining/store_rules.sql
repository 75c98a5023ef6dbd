select
    {{ run_id }} as run_id, rule_id, itemset_id, antecedent_id, consequent_id, support_count,
    support_count / {{ receipt_count }} as support,
    support_count / antecedent_count as confidence,
    cast(support_count as double) * {{ receipt_count }} / (cast(antecedent_count as double) * consequent_count) as lift
from rules_{{ size }}
