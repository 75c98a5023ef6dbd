{% import "macros/loading.sql" as loading %}
-- The receipts of these loads. One that a later load replaced counts as it now stands.
select transaction_id from load_transactions where load_id in ({{ load_ids | join(", ") }})
union all
select stored.transaction_id
from replaced_transactions as replaced
join transactions as stored on {{ loading.same_receipt("replaced", "stored") }}
where replaced.load_id in ({{ load_ids | join(", ") }})
