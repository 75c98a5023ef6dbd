{% import "macros/names.sql" as names %}
{# Whether two rows of kinds.sql may be offered together. #}
{% macro are_apart(source, partner, filters) -%}
true
{% if filters.across %}
    and {{ source }}.category is distinct from {{ partner }}.category
{% endif %}
{% if filters.no_variants %}
    and not ({{ source }}.shelf is not distinct from {{ partner }}.shelf and {{ names.same_range(source, partner) }})
{% endif %}
{%- endmacro %}
