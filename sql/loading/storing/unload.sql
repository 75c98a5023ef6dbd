-- Takes one load back. A receipt goes when no other load holds it.
{% for table in [
    "loads", "load_transactions", "load_labels", "skipped_rows", "replaced_transactions"
] %}
delete from {{ table }} where load_id = {{ load_id }};
{% endfor %}
{% for table in ["transactions", "transaction_items"] %}
delete from {{ table }} where transaction_id not in (select transaction_id from load_transactions);
{% endfor %}
