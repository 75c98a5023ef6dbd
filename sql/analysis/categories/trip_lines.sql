{% import "macros/joins.sql" as joins %}
{% macro bought(condition) -%}
{% call(these) joins.by_receipt(receipts) %}
select category_id, customer_id, trip, item_id,
    {# In whole millionths, which add up exactly and faster than decimals. #}
    round(cast({{ spend }} as double) * 1e6) as spend
from (from ({{ lines }}) where transaction_id {{ these }})
join (from {{ visits }} where transaction_id {{ these }} and {{ condition }}) using (transaction_id)
join {{ items }} using (item_id)
{% endcall %}
{%- endmacro %}
-- One row per item on a customer's receipt, or on their trip if `is_merged`.
{% if is_merged %}
{{ bought("is_whole_trip") }}
union all
select category_id, customer_id, trip, item_id, sum(spend)
from ({{ bought("not is_whole_trip") }})
group by all
{% else %}
{{ bought("true") }}
{% endif %}
