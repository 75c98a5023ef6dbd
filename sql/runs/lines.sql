-- One row per item of a run on one of the receipts in `receipts`, with its money where known.
{% if is_grouped %}
select
    transaction_id as receipt_id,
    products.item_id,
    case when count(amount) = count(*) then sum(amount) end as amount,
    case when count(unit_cost) = count(*) then sum(cast(quantity as double) * unit_cost) end as cost
from transaction_items as purchases
join {{ products }} as products on products.product_id = purchases.item_id
join items on items.item_id = purchases.item_id
where transaction_id in ({{ receipts }}) and products.item_id in ({{ item_ids }})
group by transaction_id, products.item_id
{% else %}
select transaction_id as receipt_id, item_id, amount, cast(quantity as double) * unit_cost as cost
from transaction_items
join (select item_id, unit_cost from items where item_id in ({{ item_ids }})) using (item_id)
where transaction_id in ({{ receipts }})
{% endif %}
