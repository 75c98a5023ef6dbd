-- Receipts that hold a moved spelling keep their lines apart from now on, and are worked out again.
update item_labels set item_id = moved_labels.item_id
from moved_labels
where item_labels.label_id = moved_labels.label_id;

create or replace temp table rebuilt as
select transaction_id from transaction_items
where coalesce(label_id, item_id) in (select label_id from moved_labels)
union
select transaction_id from unmerged_lines
where label_id in (select label_id from moved_labels)
    and transaction_id in (select transaction_id from transactions);

{% with receipts = "from rebuilt" %}{% include "loading/keep_unmerged.sql" %}{% endwith %}
