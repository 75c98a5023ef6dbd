-- The staged rows with their place in the source, and what an orders file adds to them.
select
    source_table.rowid as row,
    source_table.*
{% if basket_prefix %}
    , {{ basket_prefix | literal }} || (source_table.rowid + 1) as receipt
{% endif %}
{% for column in order_columns %}
    , orders.{{ column }}
{% endfor %}
from source_table
{% if order_columns %}
left join orders on orders.receipt = source_table.receipt
{% endif %}
