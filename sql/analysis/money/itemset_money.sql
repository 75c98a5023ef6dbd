-- One row per itemset, with its money on the receipts that hold it.
with basket_values as (
    select
        transaction_id as receipt_id,
        case when count(amount) = count(*) then sum(amount) end as value
    from transaction_items
    where transaction_id in (select receipt_id from {{ holders }})
    group by transaction_id
),
totals as (
    select
        itemset_id,
        case when count(revenue) = count(*) then sum(revenue) end as revenue,
        case when count(cost) = count(*) then sum(cost) end as cost
    from {{ members }}
    group by itemset_id
)
select itemset_id, revenue, cast(revenue - cost as decimal(38, 6)) as margin, mean_basket_value
from totals
join (
    select itemset_id, case when count(value) = count(*) then avg(value) end as mean_basket_value
    from {{ holders }}
    join basket_values using (receipt_id)
    group by itemset_id
) using (itemset_id)
