-- The staged rows with their place in the source, and what an orders file adds to them.
-- Ids are text. One that was staged as a number also stands as that, which is faster to match.
select
    source_table.rowid as row,
    source_table.*{{ " exclude (" ~ number_columns | join(", ") ~ ")" if number_columns }}
{% for column in number_columns %}
    , cast(source_table.{{ column }} as varchar) as {{ column }}, source_table.{{ column }} as {{ column }}_number
{% endfor %}
{% if receipt_prefix %}
    , {{ receipt_prefix | literal }} || (source_table.rowid + 1) as receipt, source_table.rowid + 1 as receipt_number
{% endif %}
{% for column in order_columns %}
    , orders.{{ column }}
{% endfor %}
from source_table
{% if order_columns %}
left join orders on orders.receipt = cast(source_table.receipt as varchar)
{% endif %}
