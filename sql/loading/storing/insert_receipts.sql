{% import "macros/loading.sql" as loading %}
-- Stores the new receipts, and records all that the load holds.
insert into transactions by name
{{ loading.receipt_rows(staged, staged.rows.kept) }}
where {{ is_new }}
{% if not purchases.is_every_line_bought %}
    and staged.receipt_id in (select receipt_id from {{ purchases.net_lines }} where quantity > 0)
{% endif %}
;

insert into load_transactions (load_id, transaction_id)
select {{ load_id }}, transaction_id from transactions where transaction_id > {{ last_id }}
{% if matches %}
union all
select {{ load_id }}, known_id from {{ matches }} where known_id is not null
{% endif %}
