{% import "macros/chance.sql" as chance %}
-- The rows of the range table, with how customers buy each item. `trip_lines` has the items' whole
-- categories, because loyalty is a share of what a customer spends there.
with
habits as (
    select
        item_id,
        count(*) as customers,
        count(*) filter (where trips > 1) as repeaters,
        count(gap) as gaps,
        median(gap) as usual_gap,
        sum(spend) as spend,
        max(spend) as most_by_one,
        sum(if(2 * spend >= category_spend, spend, 0)) as loyal_spend
    from (
        select
            item_id, category_id, customer_id,
            count(*) as trips,
            case when trips > 1 and min(trip) > 0 then (max(trip) - min(trip)) / (trips - 1) end as gap,
            sum(spend) as spend
        from {{ trip_lines }}
        where item_id in (select item_id from {{ table }})
        group by item_id, category_id, customer_id
    )
    left join (
        select category_id, customer_id, sum(spend) as category_spend
        from {{ trip_lines }}
        where category_id is not null
        group by category_id, customer_id
    ) using (category_id, customer_id)
    group by item_id
)
select
    rows.*,
    coalesce(habits.customers, 0) as customers,
    coalesce(habits.customers, 0) / (select max(customer_id) from {{ visits }}) as penetration,
    case when habits.customers >= {{ fewest }} then repeaters / habits.customers end as repeat_rate,
    case when gaps >= {{ chance.fewest_buyers() }} then usual_gap end as rebuy_days,
    case when habits.customers >= {{ fewest }} and category_id is not null and 2 * most_by_one < spend
        then loyal_spend / spend end as loyal_share,
    round(loyal_share * revenue, 2) as sales_at_risk
from {{ table }} as rows
left join habits using (item_id)
