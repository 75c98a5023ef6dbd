-- The chosen rules, best first, with their money and each side as a list of item ids.
with sides as (
    select itemset_id, list(item_id order by sort_key, item_id) as item_ids
    from itemset_items
    join (select run_id, item_id, lower(left(label, 200)) as sort_key from run_items) using (run_id, item_id)
    where run_id = {{ run_id }}
        and itemset_id in (select unnest([antecedent_id, consequent_id]) from {{ chosen }})
    group by itemset_id
)
select
    chosen.rule_id,
    if_side.item_ids as if_ids,
    then_side.item_ids as then_ids,
    support_count, customers, confidence, lift, adjusted_lift, is_significant, is_best,
    has_few_buyers,
    cast(money.revenue as double) as revenue,
    cast(money.margin as double) as margin,
    money.mean_basket_value
from {{ chosen }} as chosen
join sides as if_side on if_side.itemset_id = chosen.antecedent_id
join sides as then_side on then_side.itemset_id = chosen.consequent_id
left join {{ money }} as money on money.itemset_id = chosen.itemset_id
order by is_habit, score desc, confidence desc, support_count desc, chosen.rule_id
