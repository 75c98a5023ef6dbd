{% import "macros/chance.sql" as chance %}
{% import "macros/measures.sql" as measures %}
{% set n, a, c, t = "together", "own.support_count", "other.support_count", receipts.count %}
-- One row per item that shares a receipt with the anchor, judged as a mined pair is.
with
totals as materialized (
    select item_id, count(*) as support_count, cast(sum(size - 1) as bigint) as companion_count
    from {{ lines }}
    join (select receipt_id, cast(count(*) as integer) as size from {{ lines }} group by receipt_id)
        using (receipt_id)
    group by item_id
),
weighted as materialized (
    from totals join ({% with totals = "totals", others = 0 %}{% include "receipts/weights.sql" %}{% endwith %}) using (item_id)
),
counted as (
    select
        item_id,
        cast(sum(times) as bigint) as together,
        count(*) as customers,
        sum(times * times) as squared,
        max(times) as most_by_one
    from (select item_id, count(*) as times from {{ beside }} group by item_id, buyer)
    group by item_id
)
select
    item_id, code, name, together, confidence, lift, expected_count,
    together / expected_count as adjusted_lift,
    customers,
    {{ chance.is_significant("together", "to_beat", "most", "squared", "most_by_one", candidates.rows) }}
        as is_significant,
    {{ chance.score("together", "expected_count") }} as score
from (
    select
        counted.*,
        {{ measures.confidence(n, a, c, t) }} as confidence,
        {{ measures.lift(n, a, c, t) }} as lift,
        {{ chance.expected_pair("own", "other") }} as expected_count,
        least({{ a }}, {{ c }}) as most,
        {{ chance.to_beat("expected_count", "(" ~ a ~ " / " ~ t ~ " * " ~ c ~ ")", "greatest(" ~ a ~ ", " ~ c ~ ")", t) }}
            as to_beat
    from counted
    join weighted as other using (item_id)
    join weighted as own on own.item_id = 0
)
join {{ candidates }} using (item_id)
