-- Stores receipts that were set aside again, each under its `stored_id`. `columns` gives, for each
-- column of `transactions`, its name among the replaced ones.
insert into transactions ({{ columns | map("identifier") | join(", ") }})
select distinct on (aside.transaction_id) aside.{{ columns.values() | map("identifier") | join(", aside.") }}
from replaced_transactions as aside
where aside.transaction_id in (select stored_id from {{ receipts }});

insert into load_transactions (load_id, transaction_id)
select distinct aside.load_id, back.stored_id
from replaced_transactions as aside
join {{ receipts }} as back on back.transaction_id = aside.transaction_id;

delete from replaced_transactions where transaction_id in (select transaction_id from {{ receipts }});
delete from unmerged_lines
where transaction_id in (select transaction_id from {{ receipts }} where transaction_id <> stored_id)
