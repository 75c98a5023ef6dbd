{% import "macros/text.sql" as text %}
-- The broadest category that a typed text names, as LEVEL=NAME or as NAME.
with typed as (
    select {{ text.match_key("tidied") }} as key
    from (select {{ text.tidy("typed") }} as tidied from (select {{ typed | literal }} as typed))
)
select level, category
from (
    select level, category, count(*) as products, level || '=' || category as full_name
    from catalog_categories
    group by level, category
), typed
where key in ({{ text.match_key("category") }}, {{ text.match_key("full_name") }})
    or regexp_replace(key, ' ?= ?', '=') = {{ text.match_key("full_name") }}
order by products desc, level, category
limit 1
