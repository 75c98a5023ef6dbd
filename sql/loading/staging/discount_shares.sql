-- One row per line of an order with a discount of its own, and its share of that, in proportion to
-- its money. Rounding the running total makes the shares add up to the cent.
with lines as materialized (from {{ lines }} where quantity > 0 and amount is not null),
orders as (
    select
        receipt_id,
        sum(amount) filter (where amount > 0) as money,
        coalesce(max(order_money.order_discount), max(order_money.total_discount) - sum(discount)) as stated,
        -- What the subtotal does not show was taken off the shipping.
        greatest(least(
            stated - (sum(amount) - coalesce(max(order_money.order_subtotal), 0)),
            coalesce(max(order_money.order_shipping), 0)
        ), 0) as on_shipping,
        least(stated - on_shipping, money) as spread
    from lines
    group by receipt_id
    having stated > 0
),
running as (
    select row, spread, money, amount, sum(amount) over (
        partition by receipt_id order by written_{{ rows.item_columns | join(", written_") }}, amount, row
    ) as so_far
    from lines
    join orders using (receipt_id)
    where spread > 0 and amount > 0
)
{% macro due(part) -%}
case when {{ part }} = money then spread
    else cast(cast(spread as double) * ({{ part }}) / money as decimal(18, 2)) end
{%- endmacro %}
select row, cast({{ due("so_far") }} - {{ due("so_far - amount") }} as decimal(18, 6)) as share
from running
