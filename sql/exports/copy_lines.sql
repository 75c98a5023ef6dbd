-- One line per row, in the text format of PostgreSQL's COPY. Its text cannot hold a NUL.
select concat_ws(
    chr(9),
{% for is_text in texts %}
    {% set cell = "cast(#" ~ loop.index ~ " as varchar)" %}
    {% if is_text %}
    coalesce(replace(replace(replace(replace(replace(
        {{ cell }}, '\', '\\'), chr(9), '\t'), chr(10), '\n'), chr(13), '\r'), chr(0), ' '), '\N')
    {% else %}
    coalesce({{ cell }}, '\N')
    {% endif %}
    {{ "," if not loop.last }}
{% endfor %}
) || chr(10) as line
from {{ source }}
