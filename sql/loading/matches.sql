{% import "macros/loading.sql" as loading %}
-- One row per staged receipt and stored receipt with the same key, and whether they hold the same.
-- Amounts are compared only where both have them.
with keyed as materialized (
    select staged.receipt_id, stored.transaction_id
    from staged_receipts as staged
    join transactions as stored on {{ loading.same_receipt("staged", "stored") }}
),
differing as (
    select distinct receipt_id, transaction_id
    from (from keyed join transaction_items using (transaction_id)) as stored
    full join (from keyed join net_lines using (receipt_id) where quantity > 0) as staged
        using (receipt_id, transaction_id, item_id)
    where stored.quantity is distinct from staged.quantity or stored.amount <> staged.amount
)
select receipt_id, transaction_id, differing.receipt_id is null as is_same
from keyed
left join differing using (receipt_id, transaction_id)
