-- The frequent pairs among the run's most bought items.
select item_a_id, item_b_id, support_count, lift, adjusted_lift
from pairs
where run_id = {{ run_id }}
    and item_a_id in {{ item_ids | literal }}
    and item_b_id in {{ item_ids | literal }}
