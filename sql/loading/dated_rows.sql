{% import "macros/loading.sql" as loading %}
-- The rows of `rows` with the parts of their receipt's key that the source has.
select
    source.*
{% if time_columns %}
    , timestamps.occurred_at, timestamps.has_clock, cast(timestamps.occurred_at as date) as day
{% endif %}
{% if "store" in columns %}
    , lower(store) as store_key
{% endif %}
from {{ rows }} as source
{% if time_columns %}
left join timestamps on {{ loading.same("source", "timestamps", time_columns) }}
{% endif %}
