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
)
select
    *, {{ text.match_key("code") }} as code_key, {{ text.match_key("name") }} as name_key,
    {{ loading.is_rounded("coalesce(code, name)") }} as is_rounded
from tidied
where code is not null or name is not null
