{% import "macros/loading.sql" as loading %}
-- Takes one load back. A receipt goes when no other load holds it.
{% for table in [
    "loads", "load_transactions", "load_labels", "skipped_rows", "replaced_transactions"
] %}
delete from {{ table }} where load_id = {{ load_id }};
{% endfor %}
{% for table in ["transactions", "transaction_items"] %}
delete from {{ table }} where transaction_id not in (select transaction_id from load_transactions);
{% endfor %}

-- A replaced receipt comes back once nothing newer stands for it, stored or set aside.
create or replace temp table rebuilt as
select distinct transaction_id
from replaced_transactions as earlier
anti join transactions as stored on {{ loading.same_receipt("earlier", "stored") }}
anti join replaced_transactions as later
    on {{ loading.same_receipt("earlier", "later") }}
    and later.replaced_by_load_id > earlier.replaced_by_load_id
where replaced_by_load_id not in (select load_id from loads);

insert into transactions by name
select distinct * exclude (load_id, replaced_by_load_id)
from replaced_transactions
semi join rebuilt using (transaction_id);

insert into load_transactions
select load_id, transaction_id from replaced_transactions semi join rebuilt using (transaction_id);

delete from replaced_transactions where transaction_id in (from rebuilt);

{% include "loading/rebuild.sql" %}

delete from unmerged_lines
where transaction_id not in (select transaction_id from transactions)
    and transaction_id not in (select transaction_id from replaced_transactions);

delete from item_labels
where label_id not in (
    select label_id from load_labels
    union select label_id from unmerged_lines
    union select coalesce(label_id, item_id) from transaction_items
)
