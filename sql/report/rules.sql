-- The rules in `listed`, with each side as a list of item ids.
with sides as (
    select itemset_id, list(item_id order by lower(name), item_id) as item_ids
    from itemset_items
    join (select run_id, item_id, name from run_items) using (run_id, item_id)
    where run_id = {{ run_id }}
        and itemset_id in (select unnest([antecedent_id, consequent_id]) from listed)
    group by itemset_id
)
select
    listed.rule_id, listed.antecedent, listed.consequent,
    if_side.item_ids as if_ids,
    then_side.item_ids as then_ids,
    listed.support_count, listed.support, listed.confidence, listed.lift,
    cast(listed.revenue as double) as revenue,
    cast(listed.margin as double) as margin,
    listed.mean_basket_value,
    listed.is_significant,
    shown.is_best
from listed
join {{ shown }} as shown on shown.rule_id = listed.rule_id
join sides as if_side on if_side.itemset_id = listed.antecedent_id
join sides as then_side on then_side.itemset_id = listed.consequent_id
order by shown.place
