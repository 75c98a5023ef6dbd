{% import "macros/loading.sql" as loading %}
-- One row per distinct code and name of the source, with the item that it counts as.
select
{% for column in item_columns %}
    written_{{ column }} as {{ keys[column] }},
{% endfor %}
    coalesce(spellings.code, spellings.name) as label,
    label_id,
    item_id,
    {{ loading.label_order("spellings") }} as label_order,
    spellings.code is null as is_uncoded,
    item_id <> own_item_id as borrows_code,
    {{ loading.is_rounded("coalesce(spellings.code, spellings.name)") }} as is_rounded
from spellings
join item_labels on {{ loading.same("spellings", "item_labels", ["code", "name"]) }}
