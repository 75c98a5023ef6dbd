-- The pairs that the charts draw: all among the top items, and those of products that meet most
-- beyond chance.
with
own as materialized (
    select item_a_id, item_b_id, support_count, lift, adjusted_lift, is_significant,
        (support_count - expected_count) * ln(adjusted_lift) as score, itemset_id
    from pairs
    where run_id = {{ run_id }}
),
strong as (
    select itemset_id, row_number() over (order by score desc, itemset_id) as place
    from own
    where is_significant
        and item_a_id not in (select item_id from ({{ non_products }}))
        and item_b_id not in (select item_id from ({{ non_products }}))
{% if inside %}
        and (item_a_id in ({{ inside }}) or item_b_id in ({{ inside }}))
{% endif %}
    order by place
    limit {{ strong_count }}
)
select
    item_a_id as a, item_b_id as b, support_count as receipts, lift, adjusted_lift, is_significant,
    place is not null as is_strong
from own
left join strong using (itemset_id)
where is_strong
    or list_has_all(cast({{ top_items | literal }} as integer[]), [item_a_id, item_b_id])
order by place, itemset_id
