{% import "macros/bands.sql" as bands %}
-- Items by how often they were bought.
select
    {{ bands.label("low", "high") }} as times_bought,
    items, items / sum(items) over () as share_of_items,
    purchases, purchases / sum(purchases) over () as share_of_purchases,
    cast(sum(items) over (order by low) as bigint) as items_so_far,
    cast(sum(purchases) over (order by low) as bigint) as purchases_so_far
from (
    select {{ bands.low("receipts") }} as low, {{ bands.high("low") }} as high, count(*) as items,
        cast(sum(receipts) as bigint) as purchases
    from {{ sales }}
    group by all
)
order by low
