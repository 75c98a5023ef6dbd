{% import "macros/loading.sql" as loading %}
-- The replaced receipts that come back: nothing that came since stands for them, stored or set aside.
with earlier as materialized (
    from {{ loading.keyed("replaced_transactions") }}
    where replaced_by_load_id not in (select load_id from loads)
),
others as (
    select transaction_id, receipt, occurred_at, store, till, replaced_by_load_id, min(load_id) as since
    from (
        from {{ loading.keyed("transactions") }} join load_transactions using (transaction_id)
        union all by name
        from {{ loading.keyed("replaced_transactions") }} where replaced_by_load_id is not null
    )
    where receipt in (select receipt from earlier)
    group by all
)
select distinct transaction_id, transaction_id as stored_id
from earlier
anti join others as later
    on {{ loading.same_sale("earlier", "later") }}
    and later.since >= earlier.replaced_by_load_id
    and later.replaced_by_load_id is distinct from earlier.replaced_by_load_id
