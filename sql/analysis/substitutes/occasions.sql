-- One row per receipt with two or more items: who bought it, where and when. Receipts with no known
-- buyer have buyer 0. Identical large baskets are one buyer's.
select
    transaction_id as receipt_id,
    size - 1 as companions,
    case when own.customer is null then coalesce(repeated.fingerprint, 0) else hash(own.customer) end as buyer,
    hash(own.store, year(own.occurred_at), month(own.occurred_at)) as store_month,
    coalesce(hour(own.occurred_at), 0) as hour
from (select receipt_id as transaction_id, size from {{ sizes }} where size > 1)
join (select transaction_id, customer, store, occurred_at from transactions) as own using (transaction_id)
left join {{ repeated }} as repeated using (transaction_id)
