-- Exports overlap, so a return counts from the last load that held its receipt. A re-export may have
-- gained or lost the store or the date.
with
returns as (
    select load_id, receipt, lower(store) as store, cast(occurred_at as date) as day, label_id, quantity, amount
    from skipped_rows
    where reason = 'return'
),
held as (select receipt, store, day, max(load_id) as load_id from returns group by all),
last_held as (
    select own.receipt, own.store, own.day, max(other.load_id) as load_id
    from held as own
    join held as other on other.receipt is not distinct from own.receipt
        and coalesce(other.store = own.store, true) and coalesce(other.day = own.day, true)
    group by all
),
returned as (
    select label_id, quantity, amount
    from returns
    semi join last_held on last_held.load_id = returns.load_id
        and (last_held.receipt, last_held.store, last_held.day)
            is not distinct from (returns.receipt, returns.store, returns.day)
)
select
    item_labels.item_id,
    cast(-sum(quantity) as decimal(38, 6)) as returned_quantity,
    cast(-sum(amount) as decimal(38, 6)) as returned_amount
from returned
join item_labels on item_labels.label_id = returned.label_id
group by item_labels.item_id
