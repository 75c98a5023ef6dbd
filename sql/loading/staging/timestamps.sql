-- One row per distinct date and time. occurred_at is NULL where they cannot be read.
with clocks as (
    select
        clock_text,
        case when regexp_matches(clock_text, '(?i)m$')
            then cast(try_strptime(
                regexp_replace(upper(clock_text), '\.\d+|[\s\pZ.]', '', 'g'), ['%I:%M%p', '%I:%M:%S%p']
            ) as time)
            else try_cast(clock_text as time)
        end as clock
    from (select distinct clock_text from {{ parts }} where clock_text is not null)
)
select
    {{ rows.time_columns | join(", ") }},
    coalesce(
        case when date_parts.clock_text is null then {{ order }}
            else cast({{ order }} as date) + clock end
        {% if pattern %}, cast(try_strptime(date_text, {{ pattern | literal }}) as timestamp){% endif %}

    ) as occurred_at,
    occurred_at is null as is_unreadable,
    date_parts.clock_text is not null as has_clock
from {{ parts }} as date_parts
join {{ readings }} using (day_text)
left join clocks on clocks.clock_text = date_parts.clock_text
