-- Exports overlap, so a return counts from the last load that held its receipt.
with returned as (
    select label_id, quantity, amount
    from skipped_rows
    where reason = 'return'
    qualify load_id = max(load_id) over (partition by receipt, lower(store), cast(occurred_at as date))
)
select
    item_labels.item_id,
    cast(-sum(quantity) as decimal(38, 6)) as returned_quantity,
    cast(-sum(amount) as decimal(38, 6)) as returned_amount
from returned
join item_labels on item_labels.label_id = returned.label_id
group by item_labels.item_id
