{% import "macros/chance.sql" as chance %}
{% import "macros/statistics.sql" as statistics %}
-- Pairs of popular items that meet significantly less often than their baskets' sizes would have it.
with popular as (from run_items where run_id = {{ run_id }} and item_id in ({{ item_ids }})),
met as (
    select a.item_id as low_id, b.item_id as high_id, count(*) as together
    from {{ lines }} as a
    join {{ lines }} as b on b.receipt_id = a.receipt_id and a.item_id < b.item_id
    group by all
),
all_pairs as (
    select
        a.name as item_a, b.name as item_b, a.item_id as item_a_id, b.item_id as item_b_id,
        coalesce(together, 0) as support_count,
        least(a.support_count, b.support_count) as most_possible,
        a.support_count / runs.transaction_count * b.support_count as by_chance,
        {{ chance.expected_pair("a", "b") }} as expected_count,
        transaction_count,
        count(*) over () as tests
    from popular as a
    join popular as b on (lower(a.name), a.item_id) < (lower(b.name), b.item_id)
    join runs on runs.run_id = {{ run_id }}
    left join met on low_id = least(a.item_id, b.item_id) and high_id = greatest(a.item_id, b.item_id)
)
select
    item_a,
    item_b,
    support_count,
    support_count / transaction_count as support,
    expected_count,
    support_count / by_chance as lift,
    support_count / expected_count as adjusted_lift,
    -- Counted against all receipts, not the rarer item's: the cautious choice.
    {{ statistics.surprise("support_count", "expected_count", "transaction_count") }} as surprise,
    {{ statistics.corrected("exp(-surprise)", "tests") }} as corrected_p_value,
    item_a_id,
    item_b_id
from all_pairs
where support_count < expected_count and corrected_p_value <= {{ statistics.significance() }}
