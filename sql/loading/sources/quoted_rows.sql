-- A header and its rows as fully quoted CSV, in pieces.
select encode(string_agg(line || chr(10), '' order by place))
from (
    select place, concat_ws(','
    {% for _ in header %}, coalesce('"' || replace(c{{ loop.index0 }}, '"', '""') || '"', ''){% endfor %}) as line
    from (
        select row_number() over () as place, * from ({{ query }})
        union all
        select 0, {{ header | map("literal") | join(", ") }}
    )
)
group by place // 65536
order by place // 65536
