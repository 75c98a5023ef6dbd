{% import "macros/text.sql" as text %}
-- One row per item under review, with the category in which it competes and its finest one.
select
    item_id,
    code,
    label as name,
    min(category) over (partition by category_key) as category,
    case when category is not null then cast(dense_rank() over (order by category_key) as integer) end
        as category_id,
    finest_key
from (
    select
        item_id, code, label,
        {{ "ranges.category" if range_level else "cast(" ~ (only_category | literal) ~ " as varchar)" }} as category,
        {{ text.match_key("ranges.category") if range_level else "''" }} as category_key,
        {{ text.match_key("finest.category") }} as finest_key
    from {{ named }} as named
    left join (from catalog_categories where level = {{ range_level | literal }}) as ranges using (match_key)
    left join (from catalog_categories where level = {{ finest_level | literal }}) as finest using (match_key)
    where item_id in (select item_id from {{ products }})
)
