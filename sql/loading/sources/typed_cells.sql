-- Typed columns as the text that a CSV file would hold.
select
{% for column in columns %}
    {% set cell = column.name | identifier %}
    {% if column.type.endswith("]") or column.type.startswith(("STRUCT", "MAP")) %}
    cast(to_json({{ cell }}) as varchar)
    {%- elif column.type in ("DOUBLE", "FLOAT") %}
    -- A column of ids turns into floats when one is missing.
    case when isnan({{ cell }}) then null
        when abs({{ cell }}) < 9e15 and {{ cell }} = trunc({{ cell }})
            then cast(cast({{ cell }} as bigint) as varchar)
        when abs({{ cell }}) >= 9e15 then printf('%e', {{ cell }})
        else cast({{ cell }} as varchar)
    end
    {%- elif "TIMESTAMP" in column.type and "TIME ZONE" in column.type %}
    cast(timezone({{ zone | literal }}, {{ cell }}) as varchar)
    {%- else %}
    cast({{ cell }} as varchar)
    {%- endif %} as c{{ loop.index0 }}{{ "," if not loop.last }}
{% endfor %}
from {{ relation }}
