{% import "macros/chance.sql" as chance %}
-- The pairs of popular items that meet on under half of the receipts that basket sizes would give.
with
popular as (from {{ run.items }} semi join {{ popular }} using (item_id)),
met as (
    select a.item_id as low_id, b.item_id as high_id, count(*) as together
    from {{ lines }} as a
    join {{ lines }} as b on b.receipt_id = a.receipt_id and a.item_id < b.item_id
    group by all
)
select a.item_id as item_a_id, b.item_id as item_b_id, coalesce(together, 0) as support_count
from popular as a
join popular as b on (lower(a.label), a.item_id) < (lower(b.label), b.item_id)
left join met on low_id = least(a.item_id, b.item_id) and high_id = greatest(a.item_id, b.item_id)
where 2 * coalesce(together, 0) < {{ chance.expected_pair("a", "b") }}
    -- Below this, never meeting at all would be no surprise.
    and {{ chance.expected_pair("a", "b") }} > 3
