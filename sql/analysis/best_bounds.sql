-- The unscored itemsets with the highest bounds, among those that no finding has an item of.
from bounds
{% if used %}
where itemset_id not in (select itemset_id from itemset_items
    where run_id = {{ run_id }} and item_id in {{ used | literal }})
{% endif %}
order by score desc
limit {{ count }}
