-- One row per receipt that holds the anchor, with a number for its buyer: the customer, or whoever
-- repeats its large basket, or else one of its own.
select
    transaction_id,
    case
        when customer is not null then hash(customer)
        else coalesce(fingerprint, cast(transaction_id as ubigint))
    end as buyer
from (select own.transaction_id, own.customer from transactions as own)
left join ({{ large }}) using (transaction_id)
where transaction_id in ({{ holding }})
