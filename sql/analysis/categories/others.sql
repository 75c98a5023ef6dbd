-- One row per item that may be listed beside the anchor: none that holds one of its products, and
-- only those with a product from each query in `wanted`.
select item_id, code, label as name, is_product
from {{ named }}
where item_id in (select item_id from {{ products }})
    and item_id not in (select item_id from {{ members }} where product_id in ({{ anchor }}))
{% for query in wanted %}
    and item_id in (select item_id from {{ products }} where product_id in ({{ query }}))
{% endfor %}
