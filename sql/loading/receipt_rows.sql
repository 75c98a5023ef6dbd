select
    receipt_id as transaction_id, receipt, occurred_at, store, customer
{% for column, name in keep.items() %}
    , {{ column }} as {{ name | identifier }}
{% endfor %}
from staged_receipts
