-- Marks the last share of the receipts as tests: by time if all have one, and not all the same;
-- else in a seeded order.
with
chosen as materialized (
    select transaction_id, customer, occurred_at from transactions where transaction_id in ({{ receipts }})
),
kind as (select count(occurred_at) = count(*) and min(occurred_at) < max(occurred_at) as is_dated from chosen)
select
    transaction_id as receipt_id, customer, cast(occurred_at as date) as day, is_dated,
    row_number() over (
        order by if(is_dated, occurred_at, null), if(is_dated, transaction_id, hash(transaction_id * 1000003 + {{ seed }}))
    ) > count(*) over () * {{ 1 - test_share }} as is_test
from chosen, kind
