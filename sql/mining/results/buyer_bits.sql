{% import "macros/joins.sql" as joins %}
-- One row per lane and item that could come twice in an itemset, with its receipts as bits.
select lane, item_id, bit_or(bit) as bits, cast(if(lane < 0, 1, 2) as tinyint) as fewest
from (
{% call(these) joins.by_receipt(receipts) %}
    select lane, item_id, bit
    from (from ({{ lines }}) where receipt_id {{ these }})
    join (select distinct item_id from {{ tree }}) using (item_id)
    join (from {{ lanes }} where transaction_id {{ these }}) on transaction_id = receipt_id
{% endcall %}
)
group by lane, item_id
having bit_count(bits) >= fewest
