{% set not_a_kind = "brand|manufact|maker|supplier|vendor|size|colou?r|origin" %}
{% set most_ranges = most_ranges | default(1000) %}
-- The finest level that says what kind of thing a product is; NULL if the catalog has none.
-- A level with too many values sorts goods too finely: near twins would lie apart.
select coalesce(
    last(level order by ranges, level) filter (where ranges <= {{ most_ranges }}),
    first(level order by ranges, level)
)
from (
    select level, count(distinct category) as ranges
    from catalog_categories
    group by level
) as levels
where ranges > 1 and not regexp_matches(level, '(?i){{ not_a_kind }}')
