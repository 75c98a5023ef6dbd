{% import "macros/statistics.sql" as statistics %}
-- An item's partners. The best are on many more of its receipts than basket sizes explain.
with companions as materialized (
    select item_id, sum(items - 1) as companion_count
    from transaction_items
    join basket_totals using (transaction_id)
    group by item_id
),
partners as (
    select
        sales.code, sales.name, together,
        together / own_sales.receipts as confidence,
        confidence / sales.share as lift,
        together / ({{ statistics.expected_by_basket_size("own", "other", "everything") }}) as adjusted_lift
    from (select item_id, count(*) as together from item_receipts where item_id <> {{ item_id }}
        group by item_id)
    join item_sales as sales using (item_id)
    join companions as other using (item_id)
    join companions as own on own.item_id = {{ item_id }}
    join item_sales as own_sales on own_sales.item_id = {{ item_id }}
    cross join (select sum(companion_count) as companion_count from companions) as everything
)
from partners
order by together * abs(1 - 1 / adjusted_lift) * ln(adjusted_lift) desc, name
