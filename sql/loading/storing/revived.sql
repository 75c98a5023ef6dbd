{% import "macros/loading.sql" as loading %}
-- Receipts that were set aside as empty, and get another chance now that a spelling has moved.
-- Overlapping exports may each have left one, and those become the first.
with empty as (
    from {{ loading.keyed("replaced_transactions") }}
    where replaced_by_load_id is null and transaction_id in (
        select transaction_id from unmerged_lines semi join {{ moved }} using (label_id)
    )
)
select distinct
    transaction_id,
    min(transaction_id) over (partition by receipt, lower(store), till, occurred_at) as stored_id
from empty
where not exists (
    from {{ loading.keyed("transactions") }} as stored
    where {{ loading.same_sale("empty", "stored") }}
        -- Two receipts of one load are never the same.
        and stored.transaction_id not in (
            select transaction_id from load_transactions where load_id = empty.load_id
        )
)
