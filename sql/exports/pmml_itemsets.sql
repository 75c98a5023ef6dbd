select itemset_id, list_sort(list(item_id))
from itemset_items
where run_id = {{ run_id }} and itemset_id in (select unnest(cast(? as integer[])))
group by itemset_id
order by itemset_id
