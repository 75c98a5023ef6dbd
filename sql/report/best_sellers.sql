select item_id, name, support_count as receipts
from run_best_sellers
where run_id = {{ run_id }}
order by receipts desc, name, item_id
limit {{ count }}
