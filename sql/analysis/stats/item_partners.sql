{% import "macros/chance.sql" as chance %}
{% import "macros/measures.sql" as measures %}
{% set n, a, c, t = "together", "own.support_count", "other.support_count", "(select count(*) from transactions)" %}
-- An item's partners. The best are on many more of its receipts than chance gives.
with weighted as materialized (
    from {{ totals }} join ({% include "receipts/weights.sql" %}) using (item_id)
)
select
    sales.code, sales.name, together,
    {{ measures.confidence(n, a, c, t) }} as confidence,
    {{ measures.lift(n, a, c, t) }} as lift,
    together / {{ chance.expected_pair("own", "other") }} as adjusted_lift
from (select item_id, count(*) as together from {{ lines }} where item_id <> {{ item_id }} group by item_id)
join {{ sales }} as sales using (item_id)
join weighted as other using (item_id)
join weighted as own on own.item_id = {{ item_id }}
order by {{ chance.score("together", chance.expected_pair("own", "other")) }} desc, name
