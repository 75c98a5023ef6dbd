{% import "macros/loading.sql" as loading %}
-- Works out the purchases of the receipts in `rebuilt` again, from their unmerged lines.
{% set lines %}
(
    select transaction_id as receipt_id, item_id, label_id, label_order, quantity, amount
    from unmerged_lines
    join (select *, {{ loading.label_order("item_labels") }} as label_order from item_labels)
        using (label_id)
    semi join rebuilt using (transaction_id)
)
{% endset %}
delete from transaction_items where transaction_id in (select transaction_id from rebuilt);

insert into transaction_items (transaction_id, item_id, quantity, amount, label_id)
select receipt_id, item_id, quantity, amount, label_id
from (
{% with has_figures = true, has_spellings = true, batch = none %}
{% include "loading/purchases.sql" %}
{% endwith %}
)
where quantity > 0;

-- A receipt that is left with no purchase is set aside, since a later change may give it one again.
create or replace temp table emptied as from rebuilt anti join transaction_items using (transaction_id);

insert into replaced_transactions by name
from transactions join load_transactions using (transaction_id) semi join emptied using (transaction_id);

{% for table in ["transactions", "load_transactions"] %}
delete from {{ table }} where transaction_id in (from emptied);
{% endfor %}
