-- One row per distinct text in each numeric column, with its value.
select
    role,
    text,
    cast(case when list_contains({{ comma_roles | literal }}, role)
        then coalesce(with_comma, with_point)
        else coalesce(with_point, with_comma)
    end as decimal(18, 6)) as value,
    value is null and not is_missing as is_unreadable
from number_readings
