{% import "dialects/" ~ dialect ~ ".sql" as engine %}
-- Level 2, candidates: each basket joined with itself. The pairs of one item share {{ width }} counters,
-- which fit in an array; a pair cannot be frequent unless its counter is.
select
    cast({{ engine.within("first_bucket + (item_2 & " ~ (width - 1) ~ ")", bucket_count) }} as bigint) as bucket,
    count(*) as support_count
from (
{% for part in range(parts) %}
{% if not loop.first %}
    union all
{% endif %}
    select item_1, item_1 * {{ width }} as first_bucket, {{ engine.each("items") }} as item_2
    from (select items, {{ engine.each("items") }} as item_1 from baskets{% if parts > 1 %} where receipt_id % {{ parts }} = {{ part }}{% endif %}) as firsts
{% endfor %}
) as pairs
where item_2 < item_1
group by 1
having support_count >= {{ min_count }}
