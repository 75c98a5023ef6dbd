-- The run's rules with one item on each side.
select source.item_id as source_id, partner.item_id, rule_id
from rules
join {{ items }} as source on source.itemset_id = antecedent_id
join {{ items }} as partner on partner.itemset_id = consequent_id
where run_id = {{ run_id }}
