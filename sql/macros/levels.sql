{# A level's table lists an itemset's items from the rarest to the most bought, and for each the
   itemset that is left without it. Two of those are its parents. #}
{% macro without(at, size) -%}
{{ "prefix_id" if at == size else ("sibling_id" if at == size - 1 else "without_" ~ at) }}
{%- endmacro %}

{# A pair's bucket: one of `width` from its rarer item's `first_bucket`, which is a multiple of that. #}
{% macro bucket(width, item_count) -%}
(first_bucket | {{ "item_2" if width > item_count else "(item_2 & " ~ (width - 1) ~ ")" }})
{%- endmacro %}

{# The rows of a table that belong to a range of receipts, if one is given. #}
{% macro in_batch(table, batch) -%}
{% if batch -%}
(select * from {{ table }} where receipt_id between {{ batch[0] }} and {{ batch[1] }})
{%- else %}{{ table }}{% endif %}
{%- endmacro %}

{# A table, cut up so that each part gets a thread. #}
{% macro in_parts(table, key, parts) -%}
{% if parts > 1 -%}
(
{% for part in range(parts) %}
    {{ "union all " if not loop.first }}select * from {{ table }} where {{ key }} % {{ parts }} = {{ part }}
{% endfor %}
)
{%- else %}{{ table }}{% endif %}
{%- endmacro %}
