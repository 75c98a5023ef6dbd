-- Stores the new receipts, and records all that the load holds.
{% set is_new = "receipt_id not in (select receipt_id from verdicts)" if has_verdicts else "true" %}
insert into transaction_items
select receipt_id, item_id, quantity, amount, label_id
from net_lines
where quantity > 0 and {{ is_new }};

insert into transactions by name
select
    receipt_id as transaction_id, receipt, occurred_at, store, customer
{% for column, name in keep.items() %}
    , {{ column }} as {{ name | identifier }}
{% endfor %}
from staged_receipts
where {{ is_new }}
{% if not is_every_line_bought %}
    and receipt_id in (select receipt_id from net_lines where quantity > 0)
{% endif %}
;

insert into load_transactions
select {{ load_id }}, transaction_id from transactions where transaction_id > {{ last_id }}
{% if has_verdicts %}
union all
select {{ load_id }}, known_id from verdicts where known_id is not null
{% endif %}
