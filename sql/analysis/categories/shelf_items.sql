{% import "macros/text.sql" as text %}
-- One row per item under review, with the category in which it competes and its finest one.
with placed as materialized (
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
select item_id, code, label as name, categories.category, category_id, finest_key
from placed
left join (
    select category_key, min(category) as category,
        cast(row_number() over (order by category_key) as integer) as category_id
    from placed
    where category is not null
    group by category_key
) as categories using (category_key)
