-- Level 1: the frequent items, numbered from the most bought down. Later levels use these numbers.
select
    cast(row_number() over (order by support_count desc, item_id) as integer) as itemset_id,
    item_id,
    support_count
from {{ totals }}
group by item_id, support_count
having support_count >= {{ min_count }}
