{% import "macros/loading.sql" as loading %}
-- Stores the spellings that are not stored yet. Each stands for the item of its code, or else its name.
insert into item_labels by name
with unseen as (
    select distinct code, name, code_key, name_key
    from {{ staged.spellings }} as spellings
    anti join item_labels on {{ loading.same("spellings", "item_labels", ["code", "name"]) }}
),
numbered as (
    select
        *,
        coalesce(code_key, name_key) as own_key,
        cast({{ last_id }} + row_number() over (order by own_key, code, name) as integer) as label_id
    from unseen
),
own_items as (
    select own_key, min(own_item_id) as own_item_id
    from (
        select own_key, label_id as own_item_id from numbered
        union all
        select coalesce(code_key, name_key), own_item_id from item_labels
    )
    group by own_key
)
select label_id, code, name, code_key, name_key, own_item_id, own_item_id as item_id
from numbered
join own_items using (own_key)
