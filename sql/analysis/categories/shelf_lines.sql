-- One row per item under review on a receipt. A sum is unknown if any part of it is.
{% if is_grouped %}
select
    transaction_id,
    item_id,
    count(*) as products,
    sum(quantity) as quantity,
    case when count(amount) = count(*) then sum(amount) end as amount
from (
{% endif %}
select
    transaction_id,
    products.item_id,
    1 as products,
    quantity,
    amount,
    cast(quantity as double) * unit_cost as cost,
    case when discount > 0 then quantity when discount is not null then 0 end as discounted,
    discount
from transaction_items as purchases
join {{ products }} as products on products.product_id = purchases.item_id
{% if not receipts.is_all %}
where transaction_id between {{ receipts.first_id }} and {{ receipts.last_id }}
    and transaction_id in ({{ receipts }})
{% endif %}
{% if is_grouped %}
)
group by transaction_id, item_id
{% endif %}
