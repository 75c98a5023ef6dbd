{% set half_life, caution, worth, seeds = 120, 0.5, 2, 20 %}
-- One row per customer and product that they have bought. A trip is a customer's day, or an undated
-- receipt, and weighs less the larger and the older it is. `bonus` is what the habit adds to a
-- score, and `pull` what the product counts for in finding new ones.
with
bought as materialized (
    select distinct customer_id, coalesce(day, -1000000 - receipt_id) as trip, day, age, item_id
    from ({{ history.lines }})
    join {{ history.receipts }} using (receipt_id)
    join {{ customers }} using (customer)
    where item_id in (select item_id from {{ kinds }})
),
trips as materialized (
    select
        customer_id, trip,
        cast(ceil(1e10 * pow(0.5, least(min(age) / {{ half_life }}, 100)) / sqrt(count(*))) as bigint) as weight
    from bought
    group by customer_id, trip
),
habits as (
    select
        customer_id, item_id,
        cast(sum(weight) as double) as weight,
        cast(count(*) as integer) as trips,
        cast(max(day) as integer) as last_day,
        (max(day) - min(day)) / nullif(count(day) - 1, 0) as rebuy_days
    from bought
    join trips using (customer_id, trip)
    group by customer_id, item_id
)
select
    customer_id, item_id, trips, last_day, rebuy_days,
    {{ worth }} * weight / total as bonus,
{% if needs_pull %}
    if(row_number() over (partition by customer_id order by weight desc, item_id) <= {{ seeds }}, weight / total / 16, 0) as pull
{% else %}
    0 as pull
{% endif %}
from habits
join (
    select customer_id, cast(sum(weight) as double) + 1e10 * {{ caution }} as total from trips group by customer_id
) using (customer_id)
