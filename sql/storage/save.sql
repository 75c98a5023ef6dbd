create or replace table {{ table }} as
select
{% for column in columns %}
    {# Older clients lack the newest types, and BI drivers have no 128-bit integer. #}
    {% if column[1] in ("VARIANT", "GEOMETRY", "TIME_NS", "BIGNUM") %}
    cast({{ column[0] | identifier }} as varchar) as
    {% elif column[1] == "HUGEINT" %}
    cast({{ column[0] | identifier }} as decimal(38, 0)) as
    {% endif %}
    {{ column[0] | identifier }},
{% endfor %}
from temp.result;

comment on table {{ table }} is 'A saved result; saved_queries has its SQL.';
{% for column in columns %}
comment on column {{ table }}.{{ column[0] | identifier }} is 'As its query gave it.';
{% endfor %}

delete from saved_queries where lower(name) = lower({{ name | literal }});
insert into saved_queries values ({{ name | literal }}, make_timestamp(epoch_us(now())), {{ query | literal }})
