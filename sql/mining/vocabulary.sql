{% import "macros/text.sql" as text %}
-- One row per product, with the item that it counts as in this run.
{% if level %}
with categories as (
    select items.item_id as product_id,
        category, {{ text.match_key("category") }} as match_key
    from items
    join catalog_categories as catalog on catalog.match_key = items.match_key
    where catalog.level = {{ level | literal }}
)
select
    product_id,
    cast(dense_rank() over (order by match_key) as integer) as item_id,
    min(category) over (partition by match_key) as code,
    min(category) over (partition by match_key) as name,
    match_key
from categories
{% else %}
select item_id as product_id, item_id, code, name, match_key from items
{% endif %}
