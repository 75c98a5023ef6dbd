-- One row per mention of an item that gave no purchase, with the reason.
select
    row, lines.receipt_id, lines.label_id, receipt, occurred_at, store, lines.quantity, lines.amount,
    coalesce(lines.reason, case
        when net.quantity < 0 then 'return'
        when net.quantity = 0 and lines.quantity = 0 then 'zero quantity'
        when net.quantity = 0 then 'cancelled on its receipt'
{% if skips_conflicts %}
        when lines.receipt_id in (select receipt_id from verdicts where known_id is null)
            then 'conflicts with a stored receipt'
{% endif %}
    end) as why
from judged_lines as lines
left join (from net_lines where quantity <= 0) as net using (receipt_id, item_id)
where why is not null
