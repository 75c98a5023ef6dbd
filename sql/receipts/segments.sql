{% import "dialects/" ~ dialect ~ ".sql" as engine %}
{% set places = {"year": "1, 4", "month": "1, 7", "hour": "12, 2"} %}
{% set orders = {
    "weekday": "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
    "daypart": "morning midday afternoon evening night",
} %}
-- One row per receipt that has a segment, with the key that segments are told apart and sorted by.
select
    transaction_id,
    segment,
{% if part in orders %}
    instr('{{ orders[part] }}', segment) as sort_key
{% else %}
    lower(segment) as sort_key
{% endif %}
from (
    select
        own.transaction_id,
{% if column %}
        cast(own.{{ column }} as string)
{% elif part == "weekday" %}
        {{ engine.weekday("own.occurred_at") }}
{% elif part == "daypart" %}
        case
            -- A day with no time is stored as its midnight.
            when own.occurred_at = date_trunc('day', own.occurred_at) then null
            when hour(own.occurred_at) between 5 and 10 then 'morning'
            when hour(own.occurred_at) between 11 and 13 then 'midday'
            when hour(own.occurred_at) between 14 and 16 then 'afternoon'
            when hour(own.occurred_at) between 17 and 21 then 'evening'
            when own.occurred_at is not null then 'night'
        end
{% else %}
        substr(cast(own.occurred_at as string), {{ places[part] }})
{% endif %}
            as segment
    from {{ columns }} as own
) as valued
where segment is not null
