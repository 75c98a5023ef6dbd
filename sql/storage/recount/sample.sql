-- One row per member of each itemset that is recounted: all single items, and a few of each size.
with sampled as (
    select run_id, itemset_id, size, support_count
    from itemsets
    where run_id in {{ run_ids | literal }}
    qualify size = 1
        or row_number() over (partition by run_id, size order by hash(itemset_id)) <= {{ sampled }}
)
select run_id, itemset_id, size, support_count, item_id
from sampled
left join itemset_items using (run_id, itemset_id)
