-- A name without a code counts as the one code that this name has elsewhere, or else as itself.
-- These are the spellings for which that answer has changed.
with sole_codes as (
    select name_key, min(own_item_id) as item_id
    from item_labels
    where code is not null
    group by name_key
    having min(own_item_id) = max(own_item_id)
)
select label_id, coalesce(sole_codes.item_id, own_item_id) as item_id
from item_labels
left join sole_codes using (name_key)
where code is null and item_labels.item_id <> coalesce(sole_codes.item_id, own_item_id)
