{% for column in columns %}
{% set cell = "#" ~ loop.index %}
{% if column.type.startswith(("VARCHAR", "ENUM", "BLOB", "VARIANT", "UNION")) %}
{% set text = "cast(" ~ cell ~ " as varchar)" %}
case when regexp_matches({{ text }}, '^[-+=@\t\r]') then '''' || {{ text }} else {{ text }} end
{% elif column.type.startswith("DECIMAL") and not column.type.endswith((",0)", "]")) %}
rtrim(rtrim(cast({{ cell }} as varchar), '0'), '.')
{% else %}
{{ cell }}
{% endif %}
as {{ column.name }}{{ "," if not loop.last }}
{% endfor %}
