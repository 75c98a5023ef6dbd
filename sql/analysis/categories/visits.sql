-- One row per receipt of a known customer. A trip is a customer's day, numbered from 1 up; a receipt
-- with no date is a trip of its own, below 0.
with named as not materialized (
    select own.transaction_id, own.customer, own.occurred_at
    from transactions as own
    where own.customer is not null
{% if not receipts.is_all %}
        and own.transaction_id in ({{ receipts }})
{% endif %}
)
select
    transaction_id,
    customer_id,
    cast(coalesce(cast(occurred_at as date) - date '0001-01-01' + 1, -transaction_id) as integer) as trip,
    count(*) over (partition by customer_id, trip) = 1 as is_whole_trip
from named
join (
    select customer, cast(row_number() over () as integer) as customer_id
    from (select distinct customer from named)
) using (customer)
