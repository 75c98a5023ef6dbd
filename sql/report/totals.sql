-- One row about the run's receipts. A sum with a part missing is unknown, not smaller.
from (
    select
        count(*) as item_count,
        cast(case when count(revenue) = count(*) then sum(revenue) end as double) as revenue,
        count(*) filter (where receipts = 1) as sold_once
    from item_totals
), (
    select cast(min(occurred_at) as date) as first_day, cast(max(occurred_at) as date) as last_day
    from transactions
    where transaction_id in ({{ receipts }})
)
