{% import "dialects/" ~ dialect ~ ".sql" as engine %}
-- Each item that is the rarer one of a candidate pair, with the most frequent pairs that its buckets
-- could hold.
select itemset_id, support_count, pairs
from (
    select
        {{ engine.divided("bucket", width) }} as item_1,
        sum(least(floor(support_count / {{ min_count }}), floor(bucket / {{ width }} / {{ width }}) + 1)) as pairs
    from {{ buckets }}
    group by 1
) as firsts
join {{ items }} as level_1 on level_1.itemset_id = firsts.item_1
