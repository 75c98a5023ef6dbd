{% import "macros/loading.sql" as loading %}
-- Takes stored receipts out in such a way that they can come back.
{{ loading.keep_unmerged(receipts) }}

insert into replaced_transactions (load_id, replaced_by_load_id, {{ columns.values() | map("identifier") | join(", ") }})
select holders.load_id, {{ replaced_by | literal }}, stored.{{ columns | map("identifier") | join(", stored.") }}
from transactions as stored
join load_transactions as holders on holders.transaction_id = stored.transaction_id
where stored.transaction_id in (select transaction_id from {{ receipts }});

{% for table in ["transactions", "transaction_items", "load_transactions"] %}
delete from {{ table }} where transaction_id in (select transaction_id from {{ receipts }});
{% endfor %}
