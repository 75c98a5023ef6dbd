{% import "macros/joins.sql" as joins %}
-- One row per item: its receipts, and the other items on them.
select item_id, count(*) as support_count, cast(sum(size - 1) as bigint) as companion_count
from (
{% if dialect == "duckdb" %}
{% call(these) joins.by_receipt(receipts) %}
    select item_id, size
    from (from {{ lines }} where receipt_id {{ these }})
    join (from {{ sizes }} where receipt_id {{ these }}) using (receipt_id)
{% endcall %}
{% else %}
    select item_id, size from {{ lines }} as lines join {{ sizes }} as sizes using (receipt_id)
{% endif %}
) as sized
group by item_id
