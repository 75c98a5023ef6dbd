select members.itemset_id, run_items.itemset_id as item, rest_id
from itemset_items as members
join run_items using (run_id, item_id)
where run_id = {{ run_id }}
