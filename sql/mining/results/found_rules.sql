{% import "macros/measures.sql" as measures %}
-- Rules with one item after the arrow: each member of an itemset, given the rest.
select
    members.member_id as rule_id,
    members.itemset_id,
    members.rest_id as antecedent_id,
    members.item as consequent_id,
    members.support_count,
    antecedent.support_count as antecedent_count,
    consequent.support_count as consequent_count
from {{ found.members }} as members
join {{ found.itemsets }} as antecedent on antecedent.itemset_id = members.rest_id
join (from {{ found.itemsets }} where size = 1) as consequent on consequent.itemset_id = members.item
{% if has_helpers %}
semi join (from {{ found.itemsets }} where not is_helper) as results
    on results.itemset_id = members.itemset_id
{% endif %}
where {{ measures.is_confident("members.support_count", "antecedent.support_count", numerator, denominator) }}
