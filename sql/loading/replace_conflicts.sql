-- The stored receipts that lose to this load are set aside, so that unloading it brings them back.
create or replace temp table losers as
select transaction_id from matches join verdicts using (receipt_id) where known_id is null;

{% with receipts = "from losers" %}{% include "loading/keep_unmerged.sql" %}{% endwith %}

insert into replaced_transactions by name
select {{ load_id }} as replaced_by_load_id, *
from transactions
join load_transactions using (transaction_id)
semi join losers using (transaction_id);

{% for table in ["transactions", "transaction_items", "load_transactions"] %}
delete from {{ table }} where transaction_id in (from losers);
{% endfor %}
