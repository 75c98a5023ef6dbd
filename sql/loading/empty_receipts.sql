-- The new receipts that hold no purchase now, but may once a name counts as another item.
select {{ load_id }} as load_id, *
from ({% include "loading/receipt_rows.sql" %})
semi join unmerged_lines using (transaction_id)
anti join transactions using (transaction_id)
