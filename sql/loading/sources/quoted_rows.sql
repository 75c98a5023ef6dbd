-- A header and its rows as CSV, in pieces. A header is quoted only where it has to be.
{% macro quoted(cell) %}'"' || replace({{ cell }}, '"', '""') || '"'{% endmacro %}
select encode(string_agg(line || chr(10), '' order by place))
from (
    select 0 as place, array_to_string([
        case when regexp_matches(name, '[",\r\n]') then {{ quoted("name") }} else name end
        for name in {{ header | literal }}
    ], ',') as line
    union all
    select row_number() over (), concat_ws(','
    {% for _ in header %}, coalesce({{ quoted("c" ~ loop.index0) }}, ''){% endfor %})
    from ({{ query }})
)
group by place // 65536
order by place // 65536
