{% import "macros/loading.sql" as loading %}
{% set column = filled_columns[0] %}
{% set onward = "rows between current row and unbounded following" %}
-- A continuation row takes its receipt's {{ column }}. Numbers are reused, so the value comes from the
-- nearest row that agrees on everything else that is known, looking up the file first.
with partly_blank as (
    select source_rows.*{{ ", cast(occurred_at as date) as day" if other == "day" }}
    from source_rows
    {% if other == "day" %}
    left join timestamps on {{ loading.same("source_rows", "timestamps", time_columns) }}
    {% endif %}
    where receipt in (
        select receipt from source_rows group by receipt
        having count({{ column }}) between 1 and count(*) - 1
    )
),
filled as (
    select
        row,
{% for filled_column in filled_columns %}
        coalesce(
            {{ filled_column }}
    {% if other %}
            , case when {{ other }} is not null then coalesce(
                last_value({{ filled_column }} ignore nulls) over agreeing,
                first_value({{ filled_column }} ignore nulls) over (agreeing {{ onward }})
            ) end
    {% endif %}
    {% if other != "day" %}
            , last_value({{ filled_column }} ignore nulls) over numbered
            , first_value({{ filled_column }} ignore nulls) over (numbered {{ onward }})
    {% endif %}
        ) as {{ filled_column }},
{% endfor %}
    from partly_blank
    window numbered as (partition by receipt order by row)
        {% if other %}, agreeing as (partition by receipt, {{ other }} order by row){% endif %}

)
update source_table
set
{% for name in filled_columns %}
    {{ name }} = filled.{{ name }}{{ "," if not loop.last }}
{% endfor %}
from filled
where source_table.rowid = filled.row and source_table.{{ column }} is null
