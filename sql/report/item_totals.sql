-- One row per item on the run's receipts, frequent or not.
select
    item_id, code, label as name, is_product, receipts, revenue,
    row_number() over (order by receipts desc, label, item_id) as rank
from (
    select
        item_id,
        count(*) as receipts,
        case when count(amount) = count(*) then sum(amount) end as revenue
    from ({{ lines }})
    group by item_id
)
join {{ named }} using (item_id)
