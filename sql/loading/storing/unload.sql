{% import "macros/loading.sql" as loading %}
-- Takes one load back. A receipt goes when no other load holds it.

-- What replaced this load's receipts now also stands in the way of those that they had replaced.
update replaced_transactions
set replaced_by_load_id = handed_on.load_id
from (
    select earlier.transaction_id, max(later.replaced_by_load_id) as load_id
    from {{ loading.keyed("replaced_transactions") }} as earlier
    join {{ loading.keyed("replaced_transactions") }} as later on {{ loading.same_sale("earlier", "later") }}
    where later.load_id = {{ load_id }} and earlier.replaced_by_load_id <= {{ load_id }}
        and later.replaced_by_load_id in (select load_id from loads)
        and earlier.replaced_by_load_id not in (select load_id from loads where load_id <> {{ load_id }})
    group by earlier.transaction_id
) as handed_on
where replaced_transactions.transaction_id = handed_on.transaction_id;

{% for table in [
    "loads", "load_transactions", "load_labels", "skipped_rows", "replaced_transactions",
    "stated_values", "stated_amounts"
] %}
delete from {{ table }} where load_id = {{ load_id }};
{% endfor %}
{% for table in ["transaction_items", "transactions"] %}
delete from {{ table }} where transaction_id not in (select transaction_id from load_transactions);
{% endfor %}
