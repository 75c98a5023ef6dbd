-- Marks the last share of the receipts as tests: by time if all have one, else in a seeded order.
select
    transaction_id,
    row_number() over (order by {{ "occurred_at, transaction_id" if is_dated else "hash(transaction_id * 1000003 + " ~ seed ~ ")" }})
        > count(*) over () * {{ 1 - test_share }} as is_test
from receipts
join transactions using (transaction_id)
