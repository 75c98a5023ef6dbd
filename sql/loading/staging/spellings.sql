{% import "macros/loading.sql" as loading %}
{% import "macros/text.sql" as text %}
-- One row per distinct code and name of the source, as written and as compared.
-- Materialized, or the last filter would be pushed down and tidy every line.
with tidied as materialized (
    select
{% for column in ["code", "name"] %}
    {% if column in rows.item_columns %}
        written.{{ column }} as written_{{ column }},
        {{ text.tidy("cast(written." ~ column ~ " as varchar)") }} as {{ column }},
    {% else %}
        cast(null as varchar) as {{ column }},
    {% endif %}
{% endfor %}
    from (select distinct {{ rows.item_columns | join(", ") }} from {{ rows.mentions }}) as written
),
present as (
    select * replace (
{% if rows.item_columns | length > 1 %}
        -- A code that says "none" would gather unrelated products.
        case when not ({{ loading.is_among("lower(code)", missing) }}
            or regexp_full_match(code, {{ error | literal }})
            or (code = '0' and (select count(distinct lower(name)) > 1 from tidied where code = '0')))
            then code
        end as code,
        case when name not in ('-', '--', 'NULL', '\N', 'NaN', 'nan') then name end as name
{% else %}
    {% set item = rows.item_columns[0] %}
        -- NAN and None are products, except among ids.
        case
            when typeof(written_{{ item }}) <> 'VARCHAR' then {{ item }}
            when not {{ loading.is_among("lower(" ~ item ~ ")", missing) }} then {{ item }}
            when {{ item }} <> '--' and (
                select coalesce(avg(regexp_full_match({{ item }}, '\S*\d\S*')::int), 0) < 0.9 from tidied
                where typeof(written_{{ item }}) = 'VARCHAR'
                    and not {{ loading.is_among("lower(" ~ item ~ ")", missing) }}
            ) then {{ item }}
        end as {{ item }}
{% endif %}
    )
    from tidied
)
select
    *, {{ text.match_key("code") }} as code_key, {{ text.match_key("name") }} as name_key,
    case
        when {{ loading.is_rounded("coalesce(code, name)") }}
            then 'a spreadsheet has rounded its item to ' || coalesce(code, name)
        when starts_with(coalesce(code, name), '#') and regexp_full_match(coalesce(code, name), {{ error | literal }})
            then 'its item is the error ' || coalesce(code, name)
    end as problem
from present
where code is not null or name is not null
