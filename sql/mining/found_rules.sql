{% import "macros/rules.sql" as rules %}
-- Rules with one item after the arrow: each member of an itemset, given the rest.
select
    members.member_id as rule_id,
    members.itemset_id,
    members.rest_id as antecedent_id,
    members.item as consequent_id,
    members.support_count,
    antecedent.support_count as antecedent_count,
    consequent.support_count as consequent_count
from found_members as members
join found_itemsets as antecedent on antecedent.itemset_id = members.rest_id
join level_1 as consequent on consequent.itemset_id = members.item
{% if required %}
semi join (from found_itemsets where not is_helper) as results
    on results.itemset_id = members.itemset_id
{% endif %}
where {{ rules.is_confident("members.support_count", "antecedent.support_count", confidence) }}
