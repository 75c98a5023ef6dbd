-- One row per item on a receipt: what Apriori reads.
select {{ "distinct " if is_grouped }}purchases.transaction_id as receipt_id,
    {{ "products" if products else "purchases" }}.item_id
from {{ purchases }} as purchases
{% if products %}
join {{ products }} as products on products.product_id = purchases.item_id
{% endif %}
{% if not receipts.is_all %}
semi join ({{ receipts }}) as receipts on receipts.transaction_id = purchases.transaction_id
where purchases.transaction_id between {{ receipts.first_id }} and {{ receipts.last_id }}
{% endif %}
