{% import "macros/text.sql" as text %}
-- The items that are, or hold, a product of a category.
select distinct item_id
from {{ products }}
join catalog_categories as catalog using (match_key)
where catalog.level = {{ category.level | literal }}
    and {{ text.match_key("category") }} = {{ text.match_key(category.name | literal) }}
