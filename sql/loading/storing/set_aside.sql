{% import "macros/loading.sql" as loading %}
-- Takes stored receipts out in such a way that they can come back.
{{ loading.keep_unmerged(receipts) }}

insert into replaced_transactions by name
select {{ replaced_by | literal }} as replaced_by_load_id, *
from transactions
join load_transactions using (transaction_id)
semi join {{ receipts }} using (transaction_id);

{% for table in ["transactions", "transaction_items", "load_transactions"] %}
delete from {{ table }} where transaction_id in (select transaction_id from {{ receipts }});
{% endfor %}
