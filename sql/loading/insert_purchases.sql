{% import "macros/loading.sql" as loading %}
-- Stores what was bought on the new receipts.
insert into transaction_items (transaction_id, item_id, quantity, amount, label_id)
select receipt_id, item_id, quantity, amount, label_id
from net_lines
where quantity > 0 and {{ loading.is_new_receipt(has_verdicts) }}
