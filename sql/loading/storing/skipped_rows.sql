-- One row per skipped row of the source. A basket is skipped only if none of its items counts.
with passed_over as (
    select
        row, lines.label_id, number, occurred_at, store, lines.quantity, lines.amount, lines.problem,
        coalesce(lines.reason, case
            when net.quantity < 0 then 'return'
            when net.quantity = 0 and lines.quantity = 0 then 'zero quantity'
            when net.quantity = 0 then 'cancelled on its receipt'
{% if conflicting %}
            when lines.receipt_id in (select receipt_id from {{ conflicting }})
                then 'conflicts with a stored receipt'
{% endif %}
        end) as why
    from {{ purchases.lines }} as lines
    left join (from {{ purchases.net_lines }} where quantity <= 0) as net using (receipt_id, item_id)
    where why is not null
)
select
{% if line_numbers is number %}
    row + {{ line_numbers }} as line_number, why as reason, problem,
{% else %}
    line_number,
    case when numbers.problem is null then why else 'malformed' end as reason,
    coalesce(numbers.problem, passed_over.problem) as problem,
{% endif %}
    number as receipt, occurred_at, store, label_id, code, name, quantity, amount
from passed_over
left join item_labels using (label_id)
{% if line_numbers is not number %}
left join {{ line_numbers }} as numbers using (row)
{% endif %}
{% if staged.mapping.layout != "lines" %}
qualify row_number() over (partition by row order by passed_over.problem nulls last) = 1
    and (passed_over.problem is not null or row not in (
        select row from {{ purchases.lines }}
        anti join passed_over using (row, label_id)
        where reason is null
    ))
{% endif %}
order by line_number
