{% import "macros/loading.sql" as loading %}
{% set column = filled[0] %}
{% set other = "day" if timestamps else "store" if column == "date" and "store" in rows.columns else none %}
{% set onward = "rows between current row and unbounded following" %}
{% for name in filled %}
update {{ rows.table }} set {{ name }} = null where trim({{ name }}) = '';
{% endfor %}

-- A continuation row takes its receipt's {{ column }}. Numbers are reused, so the value comes from the
-- nearest row that agrees on everything else that is known, looking up the file first.
with partly_blank as (
    select source.*{{ ", cast(occurred_at as date) as day" if other == "day" }}
    from {{ rows.placed }} as source
    {% if other == "day" %}
    left join {{ timestamps }} as timestamps on {{ loading.same("source", "timestamps", rows.time_columns) }}
    {% endif %}
    where receipt in (
        select receipt from {{ rows.placed }} group by receipt
        having count({{ column }}) between 1 and count(*) - 1
    )
),
filled as (
    select
        row,
{% for filled_column in filled %}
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
update {{ rows.table }} as source
set
{% for name in filled %}
    {{ name }} = filled.{{ name }}{{ "," if not loop.last }}
{% endfor %}
from filled
where source.rowid = filled.row and source.{{ column }} is null
