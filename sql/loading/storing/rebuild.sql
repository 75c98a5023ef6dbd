{% import "macros/loading.sql" as loading %}
-- Works out the purchases of these receipts again, from lines that they keep apart from now on.
{% set lines %}
(
    select transaction_id as receipt_id, item_id, label_id, label_order, quantity, amount, discount
    from unmerged_lines
    join (select *, {{ loading.label_order("item_labels") }} as label_order from item_labels)
        using (label_id)
    semi join {{ receipts }} using (transaction_id)
)
{% endset %}
{{ loading.keep_unmerged(receipts) }}
delete from transaction_items where transaction_id in (select transaction_id from {{ receipts }});

insert into transaction_items (transaction_id, item_id, quantity, amount, discount, label_id)
select receipt_id, item_id, quantity, amount, discount, label_id
from (
{% with columns = ["quantity", "discount", "label_id"], batch = "true" %}
{% include "loading/storing/purchases.sql" %}
{% endwith %}
)
where quantity > 0
