-- Replaces the tables that were published to the database `target`, and the record of them.
begin;
{% for name in earlier %}
drop table {{ name | identifier }};
{% endfor %}

create table {{ manifest }} (name varchar, column_names varchar);
comment on table {{ manifest }} is 'One row per table that basketsql published here, and may replace.';
comment on column {{ manifest }}.name is 'The table''s name.';
comment on column {{ manifest }}.column_names is 'Its columns, as JSON.';

use {{ catalog }};
{% for name, query in queries %}
create table {{ copies[name] }} as {{ query }};
{% endfor %}
use target;

{% for table in tables %}
{% set name = table.name | identifier %}
insert into {{ manifest }} values ({{ table.name | literal }}, {{ table.signature | literal }});
comment on table {{ name }} is {{ table.comment | literal }};
{% for column, _, comment in table.columns %}
comment on column {{ name }}.{{ column | identifier }} is {{ comment | literal }};
{% endfor %}
{% endfor %}
commit
