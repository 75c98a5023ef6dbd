-- The next items of each basket, each with the rule behind it.
select
    {{ "basket," if is_batch }}
    rank, name as item, code,
    case when rule_id is null then 'best seller' else 'rule' end as basis,
    antecedent, confidence, lift, support_count, rule_id
from ({% with uses_rules = true %}{% include "analysis/next_items.sql" %}{% endwith %})
join suggestions using (merit)
{% if is_batch %}
join (select basket_id, basket from given_baskets) using (basket_id)
{% endif %}
order by basket_id, rank
