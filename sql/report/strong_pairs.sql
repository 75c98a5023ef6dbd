{% import "macros/statistics.sql" as statistics %}
-- The pairs that meet most beyond what chance and basket sizes explain.
select item_a_id, item_b_id, support_count, lift, adjusted_lift
from (select *, support_count / adjusted_lift as expected from pairs where run_id = {{ run_id }})
where lift > 1
    and adjusted_lift > 1
    and {{ statistics.surprise("support_count", "expected", receipts) }} >= {{ least_surprise }}
order by (support_count - expected) * ln(adjusted_lift) desc, itemset_id
limit {{ count }}
