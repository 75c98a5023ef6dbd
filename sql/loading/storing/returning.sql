{% import "macros/loading.sql" as loading %}
-- A replaced receipt comes back once nothing newer stands for it, stored or set aside.
select distinct transaction_id
from replaced_transactions as earlier
anti join transactions as stored on {{ loading.same_receipt("earlier", "stored") }}
anti join replaced_transactions as later
    on {{ loading.same_receipt("earlier", "later") }}
    and later.replaced_by_load_id > earlier.replaced_by_load_id
where replaced_by_load_id not in (select load_id from loads)
