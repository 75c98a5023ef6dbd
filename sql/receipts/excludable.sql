{% import "macros/text.sql" as text %}
-- What --exclude can name, with the product that it stands for: products, the run's own items,
-- and other categories. Those have no key, so that only their whole name matches.
select item_id, code, name, match_key from {{ items }}
union all
select product_id, code, name, match_key from {{ members }}
union all
select item_id, null, category, null
from {{ items }}
join catalog_categories using (match_key)
where {{ text.match_key("category") }} not in (
    select unnest([match_key, {{ text.match_key("name") }}]) from {{ items }}
)
