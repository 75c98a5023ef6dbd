select * exclude (item_id), alone / receipts as share_alone
from {{ sales }}, (
    select
        count(*) filter (where size = 1) as alone,
        avg(size) as mean_basket_items,
        cast(min(occurred_at) as date) as first_day,
        cast(max(occurred_at) as date) as last_day
    from {{ lines }}
    join (select transaction_id, occurred_at from transactions) using (transaction_id)
    where item_id = {{ item_id }}
)
where item_id = {{ item_id }}
