-- One row per item on the receipts, with how many hold it, and its itemset in the run if it has one.
select
    item_id, code, name, label, match_key, level, is_product, receipts,
    {{ "stored.itemset_id" if run else "cast(null as integer) as itemset_id" }}
from {{ items.named }} as named
join (select item_id, count(*) as receipts from ({{ lines }}) group by item_id) using (item_id)
{% if run %}
left join (select match_key as stored_key, level as stored_level, itemset_id from {{ run.items }}) as stored
    on stored_key = match_key and stored_level is not distinct from level
{% endif %}
