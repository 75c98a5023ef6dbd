{% import "macros/joins.sql" as joins %}
{% macro bought(is_whole_trip) -%}
{% call(these) joins.by_receipt(receipts) %}
select category_id, customer_id, trip, item_id,
    {# In whole millionths, which add up exactly and faster than decimals. #}
    round(cast({{ spend }} as double) * 1e6) as spend
from (from ({{ lines }}) where transaction_id {{ these }})
join (from {{ visits }} where transaction_id {{ these }} and is_whole_trip = {{ is_whole_trip }})
    using (transaction_id)
join {{ items }} using (item_id)
{% endcall %}
{%- endmacro %}
-- One row per item on a customer's trip. Only the few trips of several receipts need merging.
{{ bought("true") }}
union all
select category_id, customer_id, trip, item_id, sum(spend)
from ({{ bought("false") }})
group by all
