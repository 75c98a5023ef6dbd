-- Level 1: the frequent items, numbered from the most bought down. Later levels use these numbers.
select
    cast(row_number() over (order by support_count desc, item_id) as integer) as itemset_id,
    item_id, support_count, companion_count
from (
    select item_id, count(*) as support_count, cast(sum(size - 1) as bigint) as companion_count
    from {{ lines }} as lines
    join basket_sizes on basket_sizes.receipt_id = lines.receipt_id
    group by item_id
    having support_count >= {{ min_count }}
) as frequent
