-- Gives the purchases of these receipts the money of the latest load that has any.
update transaction_items as stored
set amount = latest.amount, discount = latest.discount
from (
    select transaction_id, item_id, arg_max(amount, load_id) as amount, arg_max(discount, load_id) as discount
    from (
        select load_id, transaction_id, item_id, sum(amount) as amount, sum(discount) as discount
        from stated_amounts
        join item_labels using (label_id)
        where transaction_id in (select transaction_id from {{ receipts }})
        group by all
    )
    group by all
) as latest
where stored.transaction_id = latest.transaction_id and stored.item_id = latest.item_id
    and (stored.amount, stored.discount) is distinct from (latest.amount, latest.discount)
