{% import "macros/loading.sql" as loading %}
-- One row per item, level and category that the lines gave it.
{% for at in staged.mapping.levels %}
{{ "union all" if not loop.first }}
select coalesce(own.code_key, own.name_key) as match_key, {{ staged.source.table.header[at] | literal }} as level, category, uses
from (
    select {{ staged.rows.item_columns | join(", ") }}, level_{{ at }} as category, count(*) as uses
    from {{ staged.rows.mentions }}
    group by all
) as source
join {{ purchases.labels }} as labels on {{ loading.same_spelling("source.", "labels", staged.rows) }}
join (select distinct on (own_item_id) * from item_labels) as own on own.own_item_id = labels.item_id
{% endfor %}
