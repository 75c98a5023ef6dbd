{% macro renumbered(run, side) -%}
select whole.itemset_id, antecedent.itemset_id as antecedent_id, consequent.itemset_id as consequent_id,
    true as is_in_{{ side }}
from rules
join {{ itemsets }} as whole on whole.id_{{ side }} = rules.itemset_id
join {{ itemsets }} as antecedent on antecedent.id_{{ side }} = rules.antecedent_id
join {{ itemsets }} as consequent on consequent.id_{{ side }} = rules.consequent_id
where run_id = {{ run.run_id }}
{%- endmacro %}
-- One row per rule of either run, and one per item, as a rule with nothing after the arrow.
from ({{ renumbered(runs.a, "a") }})
full join ({{ renumbered(runs.b, "b") }}) using (itemset_id, antecedent_id, consequent_id)
union all by name
select itemset_id, itemset_id as antecedent_id from {{ itemsets }} where size = 1
