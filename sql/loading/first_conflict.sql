select receipt, store, cast(occurred_at as date)
from staged_receipts
join verdicts using (receipt_id)
where known_id is null
order by receipt_id
limit 1
