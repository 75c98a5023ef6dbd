-- One row per run, with how its recounts compare. A count may be off by no more than the receipts
-- that commands have changed since.
with
{% include "storage/check_history.sql" %},
present as (select run_id, count(*) as present from {{ receipts }} group by run_id),
reworked as (
    select run_id, count(*) as reworked
    from {{ receipts }}
    semi join reworkable using (transaction_id)
    group by run_id
),
changes as (
    select
        run_id,
        -- With no command to explain them, missing receipts excuse nothing.
        case when has_unloaded or exists (from replaced_transactions) or exists (from movable_labels)
            then transaction_count - coalesce(present, 0) else 0 end as gone,
        case when has_unloaded or exists (from loads where loaded_at >= mined_at)
            then coalesce(reworked, 0) else 0 end as reworked,
        level is null and coalesce(excluded_items, '') = ''
            and run_id not in (select run_id from run_item_products) as counts_every_item
    from runs
    cross join history
    left join present using (run_id)
    left join reworked using (run_id)
    where run_id in {{ run_ids | literal }}
),
sampled as (select distinct run_id, itemset_id, support_count from {{ sample }}),
found as (select run_id, itemset_id, sum(found) as found from {{ itemset_counts }} group by all),
sizes as (select run_id, sum(size * receipts) as stored from run_basket_sizes group by run_id),
purchases as (select run_id, sum(found) as found from {{ item_counts }} group by run_id),
compared as (
    select run_id, 'itemset ' || itemset_id as subject, support_count as stored, found
    from sampled
    left join found using (run_id, itemset_id)
    union all
    -- This also covers the purchases of items that are not frequent.
    select run_id, 'the number of purchases', coalesce(stored, 0), found
    from changes
    left join sizes using (run_id)
    left join purchases using (run_id)
    where counts_every_item and gone + reworked = 0
),
judged as (
    select run_id, subject, stored, coalesce(found, 0) as recount,
        recount not between stored - gone - reworked and stored + reworked as is_wrong
    from compared
    join changes using (run_id)
)
select
    run_id,
    gone,
    count(*) filter (where subject like 'itemset%') as recounted,
    count(*) filter (where recount <> stored) as differing,
    count(*) filter (where is_wrong) as wrong,
    min(concat(subject, ' (stored ', stored, ', recounted ', recount, ')'))
        filter (where is_wrong) as example
from changes
left join judged using (run_id)
group by run_id, gone
