-- Stores receipts that were set aside again, under their old ids.
insert into transactions by name
select distinct * exclude (load_id, replaced_by_load_id)
from replaced_transactions
semi join {{ receipts }} using (transaction_id);

insert into load_transactions
select load_id, transaction_id from replaced_transactions semi join {{ receipts }} using (transaction_id);

delete from replaced_transactions where transaction_id in (select transaction_id from {{ receipts }});
