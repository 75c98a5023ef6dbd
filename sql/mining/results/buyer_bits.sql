-- One row per lane and item that could come twice in an itemset, with its receipts as bits.
select lane, item_id, fewest, bit_or(bit) as bits
from ({{ lines }}) as lines
semi join {{ tree }} as tree on tree.item_id = lines.item_id
join {{ lanes }} on transaction_id = receipt_id
group by lane, item_id, fewest
having bit_count(bits) >= fewest
