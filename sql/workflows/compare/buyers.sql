-- One row per receipt, with its buyer: its customer, or else all who bought the same large basket,
-- or else itself. A buyer is known by their last receipt.
select
    transaction_id as receipt_id,
    side,
    coalesce(named.buyer, copied.buyer, transaction_id) as buyer
from {{ receipts }}
left join (
    select transaction_id, max(transaction_id) over (partition by customer) as buyer
    from transactions
    where customer is not null
) as named using (transaction_id)
left join (
    select transaction_id, max(transaction_id) over (partition by fingerprint) as buyer from {{ repeated }}
) as copied using (transaction_id)
