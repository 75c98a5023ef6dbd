{% import "dialects/" ~ dialect ~ ".sql" as engine %}
-- The most frequent pairs that the buckets could hold, and how many receipts a typical candidate's
-- rarest item has.
select
    coalesce(sum(pairs), 0),
    coalesce(sum(1e0 * pairs * pairs * level_1.support_count) / sum(1e0 * pairs * pairs), 0),
    coalesce(max(level_1.support_count), 0)
from (
    select
        {{ engine.divided("bucket", width) }} as item_1,
        sum(least(floor(support_count / {{ min_count }}),
            floor(bucket / {{ width }} / {{ width }}) + 1)) as pairs
    from pair_buckets
    group by 1
) as items
join level_1 on level_1.itemset_id = items.item_1
