{% import "macros/loading.sql" as loading %}
-- One row per staged receipt and stored receipt with the same key. `known_id` is the stored
-- receipt that it repeats, if any. Amounts are compared only where both have them.
with keyed as materialized (
    select staged.receipt_id, stored.transaction_id
    from (select * replace (number as receipt) from {{ staged.receipts }}) as staged
    join transactions as stored on {{ loading.same_receipt("staged", "stored") }}
),
differing as (
    select distinct receipt_id, transaction_id
    from (from keyed join transaction_items using (transaction_id)) as stored
    full join (from keyed join {{ purchases.net_lines }} using (receipt_id) where quantity > 0) as staged
        using (receipt_id, transaction_id, item_id)
    where stored.quantity is distinct from staged.quantity or stored.amount <> staged.amount
)
select
    receipt_id, transaction_id,
    min(transaction_id) filter (where differing.receipt_id is null) over (partition by receipt_id) as known_id
from keyed
left join differing using (receipt_id, transaction_id)
