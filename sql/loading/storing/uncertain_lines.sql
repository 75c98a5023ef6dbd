{% import "macros/loading.sql" as loading %}
-- Keeps the lines of new receipts that a later answer to "which code has this name?" could change.
insert into unmerged_lines by name
select
    receipt_id as transaction_id, label_id, sum(quantity) as quantity, sum(amount) as amount, sum(discount) as discount
from {{ purchases.lines }}
where reason is null and receipt_id is not null and {{ is_new }}
group by receipt_id, label_id
window receipt as (partition by receipt_id)
qualify bool_or(sum(quantity) > 0) over receipt
    and (bool_or(bool_or(borrows_code)) over receipt
        or (bool_or(bool_or(is_uncoded)) over receipt and bool_or(sum(quantity) < 0) over receipt));

-- Those that hold no purchase now are set aside until then.
insert into replaced_transactions by name
select {{ load_id }} as load_id, *
from ({{ loading.receipt_rows(staged, kept_aside) }}) as empty
where empty.transaction_id in (select transaction_id from unmerged_lines)
    and empty.transaction_id not in (select transaction_id from transactions)
