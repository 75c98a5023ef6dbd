-- One row per item: its receipts, and the other items on them.
select item_id, count(*) as support_count, cast(sum(size - 1) as bigint) as companion_count
from {{ lines }} as lines
join {{ sizes }} as sizes on sizes.receipt_id = lines.receipt_id
group by item_id
