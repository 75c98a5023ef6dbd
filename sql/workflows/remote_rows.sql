{% macro text(at) -%}
{% if types[at] in ("double", "float") -%}
case when isnan(c{{ at }}) then null when c{{ at }} = floor(c{{ at }})
    then cast(floor(c{{ at }}) as string) else cast(c{{ at }} as string) end
{%- else %}cast(c{{ at }} as string){% endif %}
{%- endmacro %}
{% macro trimmed(at) -%}
{% if types[at] == "string" %}nullif(btrim(c{{ at }}, ' \t\r\n\u00a0\ufeff'), '')
{%- else %}{{ text(at) }}{% endif %}
{%- endmacro %}
-- Spark SQL. One row per line of the cluster's table, with the columns that decide what counts.
select
{% for role, at in roles.items() %}
    {% if role == "date" %}
    -- The day is judged by the loader. The hour only serves --by hour.
    regexp_replace({{ trimmed(at) }}, '(T|,?\\s+)\\d?\\d:\\d\\d.*', '') as date,
    try_cast(regexp_extract({{ text(at) }}, '(\\d?\\d):\\d\\d', 1) as int) as clock_hour,
    regexp_extract(upper({{ text(at) }}), ':\\d\\d\\s*([AP])\\.?M', 1) as half_of_day,
    {% else %}
    {{ trimmed(at) if role in ("store", "cancelled", "order_status") else text(at) }} as {{ role }},
    {% endif %}
{% endfor %}
{% if receipt | length == 1 and types[receipt[0]] in ("int", "bigint") %}
    c{{ receipt[0] }} as receipt
{% else %}
    nullif(concat_ws(' / ',
        {% for at in receipt %}{{ trimmed(at) }}{{ ", " if not loop.last }}{% endfor %}), '') as receipt
{% endif %}
from {{ source }}
