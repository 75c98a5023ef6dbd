-- The rows of the range table, with how customers buy each item.
select
    rows.*,
    coalesce(buying.customers, 0) as customers,
    coalesce(buying.customers, 0) / (select max(customer_id) from {{ visits }}) as penetration,
{% if with_trips %}
    repeat_rate,
    rebuy_days,
{% endif %}
{% if with_loyalty %}
    case when category_id is not null then loyal end as loyal_share,
    round(loyal_share * revenue, 2) as sales_at_risk,
{% endif %}
from {{ table }} as rows
left join {{ buying }} as buying using (item_id)
