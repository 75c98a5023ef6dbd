{% import "dialects/" ~ dialect ~ ".sql" as engine %}
-- Level 2, count: each pair had a bucket to itself, so the buckets are the counts.
select
    cast({{ engine.divided("bucket", width) }} as integer) as prefix_id,
    cast(bucket % {{ width }} as integer) as sibling_id,
    support_count
from {{ buckets }}
