{% if keys %}
select
{% for key in keys %}
    cells[{{ loop.index }}] as c{{ loop.index0 }},
{% endfor %}
from (
    select json_extract_string(json, [
    {% for key in keys %}
        {{ ("/" ~ key.replace("~", "~0").replace("/", "~1")) | literal }}{{ "," if not loop.last }}
    {% endfor %}
    ]) as cells
    from {{ rows }}
)
{% else %}
select cast(json as varchar) as c0 from {{ rows }}
{% endif %}
