{% import "macros/text.sql" as text %}
-- One row per distinct code and name of the source, as written and as compared.
-- Materialized, or the last filter would be pushed down and tidy every line.
with tidied as materialized (
    select
{% for column in ["code", "name"] %}
    {% if column in item_columns %}
        written.{{ keys[column] }} as written_{{ column }},
        {{ text.tidy("cast(written." ~ keys[column] ~ " as varchar)") }} as {{ column }},
    {% else %}
        cast(null as varchar) as {{ column }},
    {% endif %}
{% endfor %}
    from (select distinct {{ item_keys | join(", ") }} from source_lines) as written
)
select *, {{ text.match_key("code") }} as code_key, {{ text.match_key("name") }} as name_key
from tidied
where code is not null or name is not null
