{% import "macros/text.sql" as text %}
-- One row per distinct date and time, split into its day and its clock. Whatever follows the clock
-- is a time zone, which is dropped: times stay as the shop's clock showed them.
{% set clock = "\\d{1,2}:\\d\\d(?::\\d\\d(?:\\.\\d+)?)?(?:[\\s\\pZ]*[AaPp]\\.?[Mm]\\b)?" %}
with trimmed as materialized (
    select *{% for column in rows.time_columns %}, {{ text.trimmed(column) }} as {{ column }}_text{% endfor %}

    from (select distinct {{ rows.time_columns | join(", ") }} from {{ parts }})
),
split as (
    select
        *,
        case when date_text like '____-__-__%'
            and (strlen(date_text) = 10 or date_text like '__________ __:__:__')
            then {'day': date_text[:10], 'clock': date_text[12:]}
            else regexp_extract(
                date_text, '(?s)^(.*?)(?:(?:T|,?[\s\pZ]+(?:at |- )?)({{ clock }}).*)?$', ['day', 'clock']
            )
        end as parts
    from trimmed
    where not list_contains({{ missing | literal }}, lower(date_text)) and date_text not like '0000-00-00%'
)
select
    * exclude (parts),
    parts.day as day_text,
{% if "time" in rows.columns %}
    coalesce(
        nullif(regexp_extract(time_text, '{{ clock }}'), ''), nullif(parts.clock, ''),
        case when not list_contains({{ missing | literal }}, lower(time_text)) then time_text end
    ) as clock_text
{% else %}
    nullif(parts.clock, '') as clock_text
{% endif %}
from split
