-- The pairs that meet on under half of the receipts that they would share if each group's items were
-- dealt anew among its own baskets, with that count. In a group it is w(a) * w(b) / W, where w is an
-- item's companions there, and W those of all its lines.
with
totals as (
    select {{ group }}, sum(companions * (companions + 1)) as total from {{ occasions }} group by {{ group }}
),
weights as materialized (
    select item_id, {{ group }}, sum(companions) / sqrt(any_value(total)) as weight
    from {{ lines }}
    join {{ occasions }} using (receipt_id)
    join totals using ({{ group }})
    where item_id in (select unnest([item_a_id, item_b_id]) from {{ pairs }})
    group by item_id, {{ group }}
)
select
    item_a_id,
    item_b_id,
    support_count,
    sum(a.weight * b.weight) as expected_count,
    coalesce(sum(pow(a.weight * b.weight, 2)) filter (where a.{{ group }} <> 0), 0) as squared_by_group
from {{ pairs }}
join weights as a on a.item_id = item_a_id
join weights as b on b.item_id = item_b_id and b.{{ group }} = a.{{ group }}
group by item_a_id, item_b_id, support_count
having 2 * support_count < sum(a.weight * b.weight)
