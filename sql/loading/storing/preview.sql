-- The first receipts of a load, as they are stored.
select
    first.receipt, first.occurred_at, first.store, first.customer,
    string_agg(items.name, ', ' order by items.name) as items, sum(bought.amount) as amount
from (
    select transaction_id, receipt, occurred_at, store, customer
    from transactions
    where transaction_id in (select transaction_id from load_transactions where load_id = {{ load_id }})
    order by transaction_id
    limit 5
) as first
join transaction_items as bought on bought.transaction_id = first.transaction_id
join items on items.item_id = bought.item_id
group by first.transaction_id, 1, 2, 3, 4
order by first.transaction_id
