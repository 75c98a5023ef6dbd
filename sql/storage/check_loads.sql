-- One row per way in which loads do not add up, with how many do not and the first of them.
with
{% include "storage/check_history.sql" %},
skipped as (select load_id, count(*) as skipped from skipped_rows group by load_id),
held as (
    select load_id, count(*) as held
    from (
        select load_id from load_transactions
        union all
        select load_id from replaced_transactions where replaced_by_load_id is not null
    )
    group by load_id
),
-- Until a load is taken back, the first one that holds a receipt is the one that added it.
added as (
    select load_id, count(*) as purchases, count(reworkable.transaction_id) > 0 as is_reworkable
    from (select transaction_id, min(load_id) as load_id from load_transactions group by all)
    join transaction_items using (transaction_id)
    left join reworkable using (transaction_id)
    group by load_id
),
judged as (
    select
        load_id,
        coalesce(held, 0) - receipts_added - receipts_known as surplus,
        unnest([
            case when rows_read <> rows_loaded + rows_merged + rows_known + rows_skipped
                then 'A load''s rows do not add up to rows_read' end,
            case when rows_skipped <> coalesce(skipped, 0)
                then 'A load''s rows_skipped differs from skipped_rows' end,
            -- A receipt goes or comes when a name's code decides whether a return cancels its purchase.
            case when surplus <> 0 and not exists (from movable_labels)
                then 'A load holds another number of receipts than it recorded' end,
            case when rows_loaded <> coalesce(purchases, 0)
                and json_extract_string(mapping, 'layout') = 'lines'
                and surplus = 0 and not has_unloaded and is_reworkable is not true
                and load_id not in (select load_id from replaced_transactions)
                then 'A load''s rows_loaded differs from its purchases' end
        ]) as problem
    from loads
    cross join history
    left join skipped using (load_id)
    left join held using (load_id)
    left join added using (load_id)
),
highest_ids as (
    select 'load' as name, max(load_id) as id from loads
    union all select 'label', max(label_id) from item_labels
    union all select 'transaction', max(transaction_id) from transactions
    union all select 'run', max(run_id) from runs
)
select problem, count(*), 'load ' || min(load_id) from judged where problem is not null group by problem
union all
select 'A counter would give out an id again', count(*), min(name)
from highest_ids
left join id_counters using (name)
where last_id is null or id > last_id
having count(*) > 0
order by 1
