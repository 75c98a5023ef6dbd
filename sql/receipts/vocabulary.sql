{% import "macros/text.sql" as text %}
{% macro is_in(category) -%}
match_key in (
            select match_key from catalog_categories
            where level = {{ category.level | literal }}
                and {{ text.match_key("category") }} = {{ text.match_key(category.name | literal) }}
        )
{%- endmacro %}
-- One row per product, with the item that it counts as: itself, or its category at `level`.
{% if level or within or wholes %}
with placed as (
    select
        item_id as product_id, code, name, match_key, is_product,
        case
{% for whole in wholes %}
            when {{ is_in(whole) }} then {{ whole.level | literal }}
{% endfor %}
{% if within %}
            when not {{ is_in(within) }} then {{ within.level | literal }}
{% endif %}
            when true then cast({{ level | literal }} as varchar)
        end as level
    from {{ items }}
),
keyed as (
    select
        product_id, placed.level, is_product,
        coalesce(category, code) as code,
        coalesce(category, name) as name,
        coalesce({{ text.match_key("category") }}, placed.match_key) as match_key
    from placed
    left join catalog_categories as catalog using (match_key, level)
    where placed.level is null or category is not null
)
select
    product_id,
    cast(dense_rank() over (order by match_key, level) as integer) as item_id,
    min(code) over item as code,
    min(name) over item as name,
    match_key,
    level,
    is_product
from keyed
window item as (partition by match_key, level)
{% else %}
select item_id as product_id, item_id, code, name, match_key, cast(null as varchar) as level,
    is_product
from {{ items }}
{% endif %}
