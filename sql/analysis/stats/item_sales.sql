-- One row per item, most bought first. Returns belong to no receipt, so only the whole has them.
select
    code, label as name, receipts, receipts / {{ receipts.count }} as share, units, revenue,
    cast(revenue - units * cast(unit_cost as double) as decimal(38, 6)) as margin,
    case when {{ receipts.is_all | literal }} then coalesce(returned_quantity, 0) end as returned_quantity,
    case when {{ receipts.is_all | literal }} and revenue is not null then coalesce(returned_amount, 0) end
        as returned_amount,
    item_id,
    cast(row_number() over (order by receipts desc, label, code) as integer) as rank
from (
    select item_id, count(*) as receipts, sum(quantity) as units,
        case when count(amount) = count(*) then sum(amount) end as revenue
    from {{ lines }}
    group by item_id
)
join (select item_id, label from {{ named }}) using (item_id)
join items using (item_id)
left join item_returns using (item_id)
