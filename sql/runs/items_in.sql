{% import "macros/text.sql" as text %}
-- The run's items that are, or hold, a product of a category.
select distinct own.item_id
{% if run.is_grouped %}
from {{ run.products }} as own
join items on items.item_id = own.product_id
{% else %}
from {{ run.items }} as own
{% endif %}
join catalog_categories as catalog using (match_key)
where catalog.level = {{ category.level | literal }}
    and {{ text.match_key("category") }} = {{ text.match_key(category.name | literal) }}
