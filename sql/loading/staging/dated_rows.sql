{% import "macros/loading.sql" as loading %}
-- The rows of `undated` with the parts of their receipt's key that the source has.
select
    source.*,
{% if timestamps %}
    timestamps.occurred_at, timestamps.has_clock, cast(timestamps.occurred_at as date) as day,
{% endif %}
    {{ "lower(store) as store_key" if "store" in rows.columns }}
from {{ undated }} as source
{% if timestamps %}
left join {{ timestamps }} as timestamps on {{ loading.same("source", "timestamps", rows.time_columns) }}
{% endif %}
