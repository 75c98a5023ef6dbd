{% import "macros/loading.sql" as loading %}
-- How many of a load's receipts later loads have overruled, the sources of those, and whether it
-- skipped a conflict itself.
with overruled as (
    select transaction_id, replaced_by_load_id as load_id
    from replaced_transactions
    where load_id = {{ load_id }} and replaced_by_load_id is not null
    union all
    select transaction_id, later.load_id
    from stated_values as own
    join stated_values as later using (transaction_id, field)
    where own.load_id = {{ load_id }} and later.load_id > own.load_id
        and own.value <> later.value and field <> 'occurred_at'
    union all
    -- It had the receipt as cancelled, and a later one as sold.
    select stored.transaction_id, holders.load_id
    from (from skipped_rows where load_id = {{ load_id }}) as skipped
    join {{ loading.keyed("transactions") }} as stored on {{ loading.same_receipt("skipped", "stored") }}
    join load_transactions as holders on holders.transaction_id = stored.transaction_id
    where holders.load_id > {{ load_id }} and stored.transaction_id not in (
        select transaction_id from load_transactions where load_id = {{ load_id }}
    )
)
select
    count(distinct transaction_id),
    list(distinct coalesce(source, '')),
    exists (
        from skipped_rows where load_id = {{ load_id }} and reason = 'conflicts with a stored receipt'
    )
from overruled
left join loads using (load_id)
