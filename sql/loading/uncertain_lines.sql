{% import "macros/loading.sql" as loading %}
-- The lines of new receipts whose purchases a later answer to "which code has this name?" could change.
select receipt_id as transaction_id, label_id, sum(quantity) as quantity, sum(amount) as amount
from judged_lines
where reason is null and receipt_id is not null and {{ loading.is_new_receipt(has_verdicts) }}
group by receipt_id, label_id
window receipt as (partition by receipt_id)
qualify bool_or(sum(quantity) > 0) over receipt
    and (bool_or(bool_or(borrows_code)) over receipt
        or (bool_or(bool_or(is_uncoded)) over receipt and bool_or(sum(quantity) < 0) over receipt))
