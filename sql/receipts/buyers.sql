-- One row per receipt of a customer who has several, and one for each large basket that is repeated
-- with no customer, standing for all its copies. A buyer is known by their last receipt.
with named as materialized (
    select own.transaction_id, own.customer
    from transactions as own
    where own.customer is not null
{% if not receipts.is_all %}
        and own.transaction_id in ({{ receipts }})
{% endif %}
)
select transaction_id, buyer, cast(1 as integer) as copies
from named
join (
    select customer, max(transaction_id) as buyer from named group by customer having count(*) > 1
) using (customer)
union all
select max(transaction_id), max(transaction_id), cast(count(*) as integer)
from {{ repeated }}
anti join named using (transaction_id)
group by fingerprint
having count(*) > 1
