-- The run's frequent items, most bought first.
select item_id, name, support_count as receipts
from run_items
where run_id = {{ run_id }}
order by receipts desc, name, item_id
