-- How many rows refer to a row that is not there. As with a foreign key, NULL refers to nothing.
select count(*)
from {{ table }} as child
anti join {{ parent }} as parent on
{% for column in columns %}
    {{ "and " if not loop.first }}parent.{{ key[loop.index0] }} = child.{{ column }}
{% endfor %}
where child.{{ columns | last }} is not null
