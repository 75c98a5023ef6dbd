-- One row per item, most bought first.
select
    code, name, receipts, receipts / (select count(*) from transactions) as share, units, revenue,
    cast(revenue - units * cast(unit_cost as double) as decimal(38, 6)) as margin,
    coalesce(returned_quantity, 0) as returned_quantity,
    case when revenue is not null then coalesce(returned_amount, 0) end as returned_amount,
    item_id,
    cast(row_number() over (order by receipts desc, name, code) as integer) as rank
from (
    select item_id, count(*) as receipts, sum(quantity) as units,
        case when count(amount) = count(*) then sum(amount) end as revenue
    from transaction_items
    group by item_id
)
join items using (item_id)
left join item_returns using (item_id)
