{% import "macros/chance.sql" as chance %}
-- One row per item that customers bought: how often if `with_trips`, and how loyally if
-- `with_loyalty`. That is a share of what they spend in a category, so `trip_lines` has whole ones.
with own as materialized (
    select
        item_id,
        cast(customer_id as bigint) * {{ 2 ** 32 }} + coalesce(category_id, 0) as customer_and_category,
{% if with_trips %}
        count(*) > 1 as is_repeater,
        case when is_repeater and min(trip) > 0 then (max(trip) - min(trip)) / (count(*) - 1) end as gap,
{% endif %}
        sum(spend) as spend
    from {{ trip_lines }}
    group by item_id, customer_and_category
)
select
    item_id,
    count(*) as customers,
{% if with_trips %}
    case when customers >= {{ fewest }} then count(*) filter (where is_repeater) / customers end as repeat_rate,
    case when count(gap) >= {{ chance.fewest_buyers() }} then median(gap) end as rebuy_days,
{% endif %}
{% if with_loyalty %}
    case when customers >= {{ fewest }} and 2 * max(spend) < sum(spend)
        then sum(if(2 * spend < category_spend, 0, spend)) / sum(spend) end as loyal,
{% endif %}
from own
{% if with_loyalty %}
left join (
    -- Whoever bought only one item there is loyal to it, which keeps this table small.
    select customer_and_category, sum(spend) as category_spend
    from own
    group by customer_and_category
    having count(*) > 1
) using (customer_and_category)
{% endif %}
group by item_id
