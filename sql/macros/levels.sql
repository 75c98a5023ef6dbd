{# A level's table lists an itemset's items from the rarest to the most bought, and for each the
   itemset that is left without it. Two of those are its parents. #}
{% macro without(at, size) -%}
{{ "prefix_id" if at == size else ("sibling_id" if at == size - 1 else "without_" ~ at) }}
{%- endmacro %}
