-- What became of the rows that count: loaded, merged into another, or already stored.
{% set verdicts = "verdicts" if has_verdicts else "(select 0 receipt_id, 0 known_id limit 0)" %}
with bought as (
{% if layout == "lines" %}
    select receipt_id, line_count from net_lines where quantity > 0
{% elif has_numbers %}
    select distinct receipt_id, row, 1 as line_count
    from judged_lines
    semi join (from net_lines where quantity > 0) using (receipt_id, item_id)
    where reason is null
{% else %}
    select distinct receipt_id, 1 as line_count from net_lines where quantity > 0
{% endif %}
)
select
    count(*) filter (where verdicts.receipt_id is null),
    coalesce(sum(line_count - 1) filter (where verdicts.receipt_id is null), 0),
    coalesce(sum(line_count) filter (where known_id is not null), 0)
from bought
left join {{ verdicts }} as verdicts on verdicts.receipt_id = bought.receipt_id
