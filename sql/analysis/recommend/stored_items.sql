{% import "macros/text.sql" as text %}
-- As counted_items.sql, from what a run stored: its frequent items and its best sellers.
with stored as (
    select item_id, code, name, label, match_key, level, is_product, support_count, itemset_id, weight
    from {{ run.items }}
    union all by name
    select item_id, code, name, label, {{ text.match_key("code") }} as match_key, support_count
    from run_best_sellers
    where run_id = {{ run.run_id }} and item_id not in ({{ run.item_ids }})
)
select
    stored.* exclude (is_product, support_count),
    coalesce(items.is_product, stored.is_product, true) as is_product,
    support_count as receipts
from stored
left join items on items.match_key = stored.match_key and stored.level is null
