-- One row per receipt whose large basket is on other receipts too.
with large as materialized ({{ large }})
select transaction_id, fingerprint, copies, transaction_id = last_id as is_last
from large
join (
    select fingerprint, count(*) as copies, max(transaction_id) as last_id
    from large
    group by fingerprint
    having copies > 1
) using (fingerprint)
