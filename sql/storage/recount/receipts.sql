-- One row per run and receipt of it that is still stored.
select run_id, transaction_id
from (
    select run_id, unnest(generate_series(greatest(first_id, 0), least(last_id, {{ last_id }}))) as transaction_id
    from run_receipts
    where run_id in {{ run_ids | literal }}
)
semi join transactions using (transaction_id)
