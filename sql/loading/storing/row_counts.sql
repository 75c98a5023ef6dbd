-- What became of the rows that count: loaded, merged into another, or already stored.
{% set bought = "(from " ~ purchases.net_lines ~ " where quantity > 0)" %}
with bought as (
{% if staged.mapping.layout == "lines" %}
    select receipt_id, line_count from {{ bought }}
{% elif staged.mapping.receipt or staged.mapping.copies is not none %}
    select min(receipt_id) as receipt_id, 1 as line_count
    from {{ purchases.lines }}
    semi join {{ bought }} using (receipt_id, item_id)
    where reason is null
    group by row
{% else %}
    select distinct receipt_id, 1 as line_count from {{ bought }}
{% endif %}
)
select
    count(*) filter (where {{ is_new }}),
    coalesce(sum(line_count - 1) filter (where {{ is_new }}), 0),
{% if matches %}
    coalesce(sum(line_count) filter (
        where receipt_id in (select receipt_id from {{ matches }} where known_id is not null)
    ), 0)
{% else %}
    0
{% endif %}
from bought
