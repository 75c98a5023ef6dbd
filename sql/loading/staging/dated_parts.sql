{% import "macros/loading.sql" as loading %}
{% import "macros/text.sql" as text %}
-- The parts that have a real number, with their cells read.
select
    parts.*,
    cast(receipt as varchar) as number,
{% if timestamps %}
    timestamps.occurred_at, timestamps.has_clock, timestamps.is_unreadable as has_bad_date,
{% else %}
    cast(null as timestamp) as occurred_at, false as has_clock,
{% endif %}
{% for column in ["store", "till"] %}
    {% if column in rows.columns %}
    case when {{ column }} not in ('NULL', 'null', '\N', 'NaN', 'nan', '--') then {{ text.id(column) }} end
    {% else %}
    cast(null as varchar)
    {% endif %}
        as {{ column }}_name,
{% endfor %}
from {{ parts }} as parts
{% if timestamps %}
left join {{ timestamps }} as timestamps on {{ loading.same_key("parts", "timestamps", rows.time_columns) }}
{% endif %}
-- Most numbers start with a digit, and so skip the costly tests.
where case
    when typeof(receipt) <> 'VARCHAR' then receipt is not null
    when number not between '0' and ':'
        then lower(number) <> lower({{ receipt_header | literal }})
            and not {{ loading.is_among("number", other_headers) }}
            and not {{ loading.is_among("lower(number)", missing) }}
            and not regexp_full_match(number, {{ error | literal }})
            and not regexp_matches(number, {{ total_row | literal }})
    else number is not null and not {{ loading.is_rounded("number") }}
end
