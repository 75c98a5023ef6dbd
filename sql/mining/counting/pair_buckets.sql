{% import "macros/levels.sql" as levels %}
{% import "dialects/" ~ dialect ~ ".sql" as engine %}
-- Level 2, candidates: each basket joined with itself. The pairs of one item share {{ width }} counters,
-- which fit in an array; a pair cannot be frequent unless its counter is.
select
    {{ engine.within(levels.bucket(width, item_count), width * (item_count + 1)) }} as bucket,
    count(*) as support_count
from (
    select item_1, item_1 * {{ width }} as first_bucket, {{ engine.each("items") }} as item_2
    from (
        select items, {{ engine.each("items") }} as item_1
        from {{ levels.in_parts(baskets, "receipt_id", parts) | indent(8) }} as baskets
    ) as firsts
    where item_1 > {{ uncounted }}
) as pairs
where item_2 < item_1
group by 1
having support_count >= {{ min_count }}
{% if uncounted %}
union all
-- Chance alone makes the pairs of the {{ uncounted }} best sellers frequent, so all of those are candidates.
select x.itemset_id * {{ width }} + y.itemset_id, {{ min_count }}
from {{ items }} as x
join {{ items }} as y on y.itemset_id < x.itemset_id
where x.itemset_id <= {{ uncounted }} and y.itemset_id <= {{ uncounted }}
{% endif %}
