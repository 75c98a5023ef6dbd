{# A query once for each stretch of the receipts' ids, which it gets as a `between` condition.
   DuckDB joins through an array, many times faster, only where the keys span about a million. #}
{% macro by_receipt(receipts) -%}
{% set span = [1000000, (receipts.last_id - receipts.first_id) // 64 + 1] | max %}
{% for first in range(receipts.first_id, receipts.last_id + 1, span) or [0] %}
{{ "union all" if not loop.first }}
{{ caller("between " ~ first ~ " and " ~ (first + span - 1)) }}
{% endfor %}
{%- endmacro %}
