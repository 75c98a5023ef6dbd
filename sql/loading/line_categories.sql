{% import "macros/loading.sql" as loading %}
-- One row per item, level and category that the lines gave it.
{% for column, level in levels.items() %}
{{ "union all" if not loop.first }}
select coalesce(own.code_key, own.name_key) as match_key, {{ level | literal }} as level, category, uses
from (
    select {{ item_keys | join(", ") }}, {{ column }} as category, count(*) as uses
    from source_lines
    group by all
) as source
join staged_labels as labels on {{ loading.same("source", "labels", item_keys) }}
join (select distinct on (own_item_id) * from item_labels) as own on own.own_item_id = labels.item_id
{% endfor %}
