{% import "macros/chance.sql" as chance %}
{% import "macros/measures.sql" as measures %}
{% import "macros/statistics.sql" as statistics %}
{% set n, t = "pairs.support_count", run.transaction_count %}
-- The pairs that meet significantly less often than their own buyers' baskets would have it.
select
    a.label as item_a,
    b.label as item_b,
    pairs.support_count,
    {{ n }} / {{ t }} as support,
    expected_count,
    {{ measures.lift(n, "a.support_count", "b.support_count", t) }} as lift,
    {{ n }} / expected_count as adjusted_lift,
    -- Counted against all receipts, not the rarer item's: the cautious choice.
    {{ statistics.surprise(n, "expected_count", t) }} as surprise,
    {{ statistics.corrected("exp(-surprise)", tests) }} as corrected_p_value,
    item_a_id,
    item_b_id,
    a.code as code_a,
    b.code as code_b
from {{ pairs }} as pairs
join {{ run.items }} as a on a.item_id = item_a_id
join {{ run.items }} as b on b.item_id = item_b_id
where corrected_p_value <= {{ statistics.significance() }}
    and expected_count * expected_count >= {{ chance.fewest_buyers() }} * squared_by_group
