{# A level's table lists an itemset's items from the rarest to the most bought, and for each the
   itemset that is left without it. Two of those are its parents. #}
{% macro without(at, size) -%}
{{ "prefix_id" if at == size else ("sibling_id" if at == size - 1 else "without_" ~ at) }}
{%- endmacro %}

{# A table, cut up so that each part gets a thread. #}
{% macro in_parts(table, key, parts) -%}
{% if parts > 1 -%}
(
{% for part in range(parts) %}
    {{ "union all " if not loop.first }}select * from {{ table }}
    where {{ key }} % {{ parts }} = {{ part }}
{% endfor %}
)
{%- else %}{{ table }}{% endif %}
{%- endmacro %}
