-- The lines of the receipts that hold every item named with --with.
select receipt_id, item_id
from lines
where receipt_id in (
    select receipt_id from lines where item_id in ({{ required | join(", ") }})
    group by receipt_id having count(*) = {{ required | length }}
)
