{% import "macros/loading.sql" as loading %}
-- One row per distinct code and name of the source, with the item that it counts as.
select
{% for column in staged.rows.item_columns %}
    written_{{ column }},
{% endfor %}
    label_id, item_id, problem is null as is_sound,
    spellings.code is null as is_uncoded,
    item_id <> own_item_id as borrows_code
from {{ staged.spellings }} as spellings
join item_labels on {{ loading.same("spellings", "item_labels", ["code", "name"]) }}
