{% import "macros/bands.sql" as bands %}
-- Receipts by their number of different items, and by their number of units.
select
    {{ bands.label("low", bands.high("low")) }} as size,
    cast(coalesce(sum(receipts) filter (where measure = 'items'), 0) as bigint) as receipts_by_items,
    cast(coalesce(sum(receipts) filter (where measure = 'units'), 0) as bigint) as receipts_by_units
from (
    select measure, {{ bands.low("amount") }} as low, receipts
    from (
        select 'items' as measure, items as amount, count(*) as receipts from {{ baskets }} group by all
        union all
        select 'units', cast(ceil(units) as bigint), count(*) from {{ baskets }} group by all
    )
)
group by low
order by low
