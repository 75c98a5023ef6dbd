-- One row per staged receipt whose key is stored: the stored receipt that it repeats, if any.
select receipt_id, min(transaction_id) filter (where is_same) as known_id
from matches
group by receipt_id
