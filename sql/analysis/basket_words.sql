{% import "macros/text.sql" as text %}
-- Everything that a basket may name, with the run's item that it counts as (-1 for none).
select item_id, code, name, match_key from run_items where run_id = {{ run_id }}
union
select item_id, code, name, {{ text.match_key("code") }} from run_best_sellers
where run_id = {{ run_id }}
{% if is_local and is_category_run %}
union
select coalesce(products.item_id, -1), code, name, match_key
from items
left join run_item_products as products
    on products.run_id = {{ run_id }} and products.product_id = items.item_id
where match_key not in (select match_key from run_items where run_id = {{ run_id }})
{% elif is_local %}
union
select item_id, code, name, match_key from items
{% endif %}
