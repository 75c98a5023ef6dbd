-- One row per distinct date and time, split into its day and its clock. Whatever follows the clock
-- is a time zone, which is dropped: times stay as the shop's clock showed them.
{% set clock = "\\d{1,2}:\\d\\d(?::\\d\\d(?:\\.\\d+)?)?(?:[\\s\\pZ]*[AaPp]\\.?[Mm]\\b)?" %}
with split as (
    select
        *,
        case when date like '____-__-__%' and (strlen(date) = 10 or date like '__________ __:__:__')
            then {'day': date[:10], 'clock': date[12:]}
            else regexp_extract(
                date, '(?s)^(.*?)(?:(?:T|,?[\s\pZ]+(?:at )?)({{ clock }}).*)?$', ['day', 'clock']
            )
        end as parts
    from (select distinct {{ rows.time_columns | join(", ") }} from {{ rows.placed }} where date is not null)
)
select
    * exclude (parts),
    parts.day as day_text,
{% if "time" in rows.columns %}
    coalesce(nullif(regexp_extract(time, '{{ clock }}'), ''), nullif(parts.clock, ''), time)
        as clock_text
{% else %}
    nullif(parts.clock, '') as clock_text
{% endif %}
from split
