{% import "macros/loading.sql" as loading %}
-- The parts, each with the first row of its sale. A sale ends at a long
-- pause, or else with its day.
with paused as materialized (
    select
        * exclude (number),
        row_number() over numbered = 1 as is_first,
        cast(occurred_at as date) is distinct from cast(lag(occurred_at) over numbered as date)
            as is_new_day,
{% if uses_clocks %}
        -- Some programs write midnight where they have no time.
        case when has_clock and lag(has_clock) over numbered
            and (is_new_day or cast(lag(occurred_at) over numbered as time) <> time '00:00')
            then epoch(occurred_at - lag(occurred_at) over numbered)
        end as pause
{% else %}
        cast(null as double) as pause
{% endif %}
    from ({% include "loading/staging/dated_parts.sql" %})
    window numbered as (
        partition by receipt, lower(store_name), till_name order by occurred_at nulls first, first_row
    )
),
-- Where long pauses are common, tills share numbers, and a short pause too lies between two sales.
allowed as (
    select case
        when count(*) filter (where pause > {{ loading.longest_pause() }} and not is_new_day) >= greatest(
            2, 0.05 * count(*) filter (where is_first),
            0.25 * count(*) filter (where pause > 300 and not is_new_day)
        ) then 300
        else {{ loading.longest_pause() }}
    end as seconds
    from paused
),
marked as (
    select paused.*, is_first or coalesce(pause > seconds, is_new_day) as starts from paused, allowed
)
select
    *,
    case when starts then first_row else last_value(case when starts then first_row end ignore nulls) over (
        partition by receipt, lower(store_name), till_name order by occurred_at nulls first, first_row
    ) end as sale
from marked
