{% import "macros/text.sql" as text %}
-- The products of one category.
select item_id
from item_categories
where level = {{ level | literal }}
    and {{ text.match_key("category") }} = {{ text.match_key(name | literal) }}
