-- One row per receipt that the scorer may read. `age` is in days before the last of them.
select
    transaction_id as receipt_id,
    customer,
    cast(occurred_at as date) - date '1970-01-01' as day,
    coalesce({{ last_day | literal }} - day, 0) as age
from (select transaction_id, customer, occurred_at from transactions)
{% if not receipts.is_all %}
where transaction_id in ({{ receipts }})
{% endif %}
