{% for column in columns %}
{% set cell = "#" ~ loop.index %}
{% if column.type == "VARCHAR" or column.type.startswith("ENUM") %}
case when regexp_matches({{ cell }}, '^[-+=@\t\r]') then '''' || {{ cell }} else {{ cell }} end
{% elif column.type.startswith("DECIMAL") and not column.type.endswith((",0)", "]")) %}
rtrim(rtrim(cast({{ cell }} as varchar), '0'), '.')
{% else %}
{{ cell }}
{% endif %}
as {{ column.name }}{{ "," if not loop.last }}
{% endfor %}
