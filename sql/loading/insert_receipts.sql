{% import "macros/loading.sql" as loading %}
-- Stores the new receipts, and records all that the load holds.
insert into transactions by name
{% include "loading/receipt_rows.sql" %}

where {{ loading.is_new_receipt(has_verdicts) }}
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
