-- One row per rule. missed_revenue supposes that the link would work on its open receipts as well as
-- it has on all, and that the consequent would bring as much there as where the whole rule holds.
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
    rule_id, money.revenue, money.margin, money.mean_basket_value, open_receipts,
    open_receipts * rules.added_confidence * consequents.revenue / rules.support_count as missed_revenue
from {{ wanted }} as rules
join {{ itemsets }} as money using (itemset_id)
join consequents using (rule_id)
left join {{ open }} using (rule_id)
