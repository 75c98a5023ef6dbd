-- One row per item on a receipt: what Apriori reads.
select {{ "distinct " if level }}purchases.transaction_id as receipt_id,
    {{ "products" if is_mapped else "purchases" }}.item_id
from transaction_items as purchases
{% if is_mapped %}
join products on products.product_id = purchases.item_id
{% endif %}
{% if is_filtered %}
semi join receipts on receipts.transaction_id = purchases.transaction_id
{% endif %}
