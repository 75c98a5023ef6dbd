-- Copies these stored receipts' lines to unmerged_lines, unless they are there already.
insert into unmerged_lines
select transaction_id, coalesce(label_id, item_id), quantity, amount
from transaction_items
anti join unmerged_lines using (transaction_id)
where transaction_id in ({{ receipts }});
