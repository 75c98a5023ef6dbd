-- One row per itemset of two or more items that a run counted, with its items as a list.
select itemset_id, list_sort(list(item_id)) as item_ids, any_value(support_count) as support_count
from (select itemset_id, item_id from itemset_items where run_id = {{ run_id }})
join (
    select itemset_id, support_count from itemsets
    where run_id = {{ run_id }} and size > 1 and support_count >= {{ min_count }}
) using (itemset_id)
group by itemset_id
