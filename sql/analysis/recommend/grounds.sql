-- One row per suggestion, with the pair that weighs most and the customer's habit, if there are any.
with reasons as (
    select basket_id, item_id, best[1] as source_id, best[2] as together
    from (
        select basket_id, ranked.item_id, arg_max((seeds.item_id, together), (pull * strength, -seeds.item_id)) as best
        from {{ ranked }} as ranked
        join ({% include "analysis/recommend/seeds.sql" %}) as seeds using (basket_id)
        join {{ evidence.neighbours }} as pairs on pairs.item_id = seeds.item_id and partner_id = ranked.item_id
        where is_reason
        group by all
    )
)
select
    baskets.* exclude (item_ids), rank, score, together, rule_id,
    item.label as item, item.code, item.receipts,
    source.label as antecedent, source.code as antecedent_code, source.receipts as antecedent_receipts
{% if evidence.habits %}
    , bonus, trips, last_day, rebuy_days
{% endif %}
from {{ ranked }} as ranked
join {{ baskets }} as baskets using (basket_id)
left join reasons using (basket_id, item_id)
left join ({% include "analysis/recommend/pair_rules.sql" %}) using (source_id, item_id)
{% if evidence.habits %}
left join {{ evidence.habits }} using (customer_id, item_id)
{% endif %}
join {{ items }} as item on item.item_id = ranked.item_id
left join {{ items }} as source on source.item_id = source_id
