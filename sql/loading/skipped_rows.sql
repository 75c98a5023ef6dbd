-- One row per skipped row of the source. A basket is skipped only if none of its items counts.
select
    {{ load_id }} as load_id,
{% if line_numbers is number %}
    row + {{ line_numbers }} as line_number, why as reason,
{% else %}
    line_number, coalesce('malformed: ' || problem, why) as reason,
{% endif %}
    receipt, occurred_at, store, label_id, code, name, quantity, amount
from passed_over
left join item_labels using (label_id)
{% if line_numbers is not number %}
left join {{ line_numbers }} using (row)
{% endif %}
{% if layout != "lines" %}
qualify row_number() over (partition by row order by starts_with(why, 'malformed') desc) = 1
    and (starts_with(why, 'malformed') or row not in (
        select row from judged_lines
        anti join passed_over using (row, label_id)
        where reason is null
    ))
{% endif %}
order by line_number
