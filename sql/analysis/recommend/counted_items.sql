-- One row per item on the receipts, with how many hold it. For a run, also its itemset if it has
-- one, and its weight for chance: as the run fitted it, or else that of an item in usual baskets.
select
    item_id, code, name, label, match_key, level, is_product, receipts,
{% if run %}
    stored.itemset_id,
    coalesce(
        stored.weight,
        receipts / sum(receipts) over () * (select sqrt(companion_count) from runs where run_id = {{ run.run_id }})
    ) as weight
{% else %}
    cast(null as integer) as itemset_id, cast(0 as double) as weight
{% endif %}
from {{ items.named }} as named
join (select item_id, count(*) as receipts from ({{ lines }}) group by item_id) using (item_id)
{% if run %}
left join (select match_key as stored_key, level as stored_level, itemset_id, weight from {{ run.items }}) as stored
    on stored_key = match_key and stored_level is not distinct from level
{% endif %}
