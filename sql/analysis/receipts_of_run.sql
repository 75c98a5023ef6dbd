select unnest(range(first_id, last_id + 1)) as transaction_id from run_receipts
where run_id = {{ run_id }}
