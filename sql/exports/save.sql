create or replace table {{ table }} as
select
{% for column, new_type in columns %}
    {% if new_type %}cast({{ column | identifier }} as {{ new_type }}) as {% endif %}{{ column | identifier }},
{% endfor %}
from {{ result }};

comment on table {{ table }} is 'A saved result; saved_queries has its SQL.';
{% for column, _ in columns %}
comment on column {{ table }}.{{ column | identifier }} is 'As its query gave it.';
{% endfor %}

delete from saved_queries where lower(name) = lower({{ name | literal }});
insert into saved_queries (name, saved_at, query)
values ({{ name | literal }}, make_timestamp(epoch_us(now())),
    {{ query | literal }})
