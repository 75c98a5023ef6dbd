-- The first receipts of a load, as they are stored.
select
    receipt, occurred_at, store, customer,
    string_agg(items.name, ', ' order by items.name) as items, sum(amount) as amount
from (
    from transactions
    semi join (from load_transactions where load_id = {{ load_id }}) using (transaction_id)
    order by transaction_id
    limit 5
)
join transaction_items using (transaction_id)
join items using (item_id)
group by transaction_id, receipt, occurred_at, store, customer
order by transaction_id
