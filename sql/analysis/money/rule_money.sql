-- missed_revenue supposes that the consequent would bring as much on a receipt that lacks it as
-- it does on those that hold the whole rule.
with consequents as (
    select rule_id, case when count(revenue) = count(*) then sum(revenue) end as revenue
    from {{ wanted }} as rules
    join itemset_items as members
        on members.run_id = {{ run_id }} and members.itemset_id = rules.consequent_id
    join {{ members }} as member_money on member_money.itemset_id = rules.itemset_id
        and member_money.item_id = members.item_id
    group by rule_id
)
select
    rule_id, money.revenue, money.margin, money.mean_basket_value,
    consequents.revenue / rules.support_count * (rules.antecedent_count - rules.support_count) as missed_revenue
from {{ wanted }} as rules
join {{ itemsets }} as money using (itemset_id)
join consequents using (rule_id)
