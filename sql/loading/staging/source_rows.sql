-- The staged rows with their place in the source, and what an orders file adds to them.
select
    source.rowid as row, source.*, {{ "row + 1 as receipt," if rows.receipt_prefix }}
{% for column in order_columns %}
    orders.{{ column }},
{% endfor %}
from {{ rows.table }} as source
{% if order_columns %}
left join {{ orders }} as orders on orders.receipt = cast(source.receipt as varchar)
{% endif %}
