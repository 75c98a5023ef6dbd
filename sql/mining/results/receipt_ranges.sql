-- The run's receipts as unbroken ranges of ids.
{% if receipts.last_id - receipts.first_id + 1 == receipts.count %}
select {{ run_id }} as run_id, {{ receipts.first_id }} as first_id, {{ receipts.last_id }} as last_id
{% else %}
select {{ run_id }} as run_id, min(transaction_id) as first_id, max(transaction_id) as last_id
from (
    select transaction_id, transaction_id - row_number() over (order by transaction_id) as island
    from ({{ receipts }})
)
group by island
{% endif %}
