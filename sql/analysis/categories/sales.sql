-- One row per item that was sold.
select * exclude (cost), cast(revenue - cost as decimal(38, 6)) as margin
from {{ items }}
join (
    select
        item_id,
        count({{ "distinct transaction_id" if is_grouped else "*" }}) as receipts,
        sum(quantity) as units,
        case when count(amount) = count(*) then sum(amount) end as revenue,
        case when count(cost) = count(*) then sum(cost) end as cost,
        cast(sum(discounted) / sum(quantity) as double) as discount_share,
        -- What a unit costs before discounts.
        cast(sum(amount) + coalesce(sum(discount), 0) as double) / nullif(sum(quantity), 0) as price
    from ({{ lines }})
    group by item_id
) using (item_id)
