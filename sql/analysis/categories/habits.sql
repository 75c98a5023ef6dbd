{% import "macros/chance.sql" as chance %}
-- The rows of the range table, with how customers buy each item. `lines` has the items' whole
-- categories, because loyalty is a share of what a customer spends there.
with
bought as (
    select
        item_id,
        customer_id,
        count(distinct trip) as trips,
        min(trip) as first_trip,
        max(trip) as last_trip,
        sum({{ spend }}) as spend
    from ({{ lines }})
    join {{ visits }} using (transaction_id)
    group by item_id, customer_id
),
weighed as (
    select bought.*, category_id,
        2 * spend >= sum(spend) over (partition by category_id, customer_id) as is_loyal
    from bought
    join {{ items }} using (item_id)
),
habits as (
    select
        item_id,
        count(*) as customers,
        count(*) filter (where trips > 1) as repeaters,
        list((last_trip - first_trip) / (trips - 1)) filter (where trips > 1 and first_trip > 0) as gaps,
        sum(spend) as spend,
        max(spend) as most_by_one,
        sum(if(is_loyal, spend, 0)) as loyal_spend
    from weighed
    group by item_id
)
select
    rows.*,
    coalesce(habits.customers, 0) as customers,
    coalesce(habits.customers, 0) / (select max(customer_id) from {{ visits }}) as penetration,
    case when habits.customers >= {{ fewest }} then repeaters / habits.customers end as repeat_rate,
    case when len(gaps) >= {{ chance.fewest_buyers() }} then list_median(gaps) end as rebuy_days,
    case when habits.customers >= {{ fewest }} and category_id is not null and 2 * most_by_one < spend
        then cast(loyal_spend / spend as double) end as loyal_share,
    round(loyal_share * revenue, 2) as sales_at_risk
from {{ table }} as rows
left join habits using (item_id)
