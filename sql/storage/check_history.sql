{# CTEs that say what commands may have done to receipts since they were loaded. #}
history as (
    select (select count(*) from loads) < last_id as has_unloaded from id_counters where name = 'load'
),
-- A name without a code counts as another item when a load gives it a code, or an unload takes that.
movable_labels as (
    select label_id
    from item_labels, history
    where code is null
        and (has_unloaded or name_key in (select name_key from item_labels where code is not null))
),
-- Receipts that were worked out again for that reason keep their lines apart.
reworkable as (
    select distinct transaction_id from unmerged_lines semi join movable_labels using (label_id)
)
