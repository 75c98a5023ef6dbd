{% import "macros/measures.sql" as measures %}
{% set n, a = "together", "anchor_receipts" %}
-- Attach rates by name. An item's segments stay together, and items that stand out come first.
select
    segment,
    code,
    name as item,
    anchor_receipts,
    together,
    {{ measures.confidence(n, a, none, none) }} as attach_rate,
    if(together = 0, 0, {{ measures.confidence_low(n, a, none, none) }}) as low,
    {{ measures.confidence_high(n, a, none, none) }} as high,
    index,
    customers,
    is_significant
{% if segments %}
from {{ rates }}
join {{ candidates }} using (item_id)
join (select distinct place, segment from {{ segments }}) using (place)
order by item_id in (select item_id from {{ rates }} where is_significant) desc,
    all_seen desc, name, code, place
{% else %}
from (
    select *, cast(null as varchar) as segment, cast({{ holding.rows }} as bigint) as anchor_receipts,
        adjusted_lift as index
    from {{ rates }}
)
order by together desc, name, code
{% endif %}
{% if limit %}
limit {{ limit }}
{% endif %}
