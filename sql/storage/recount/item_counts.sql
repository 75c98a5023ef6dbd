-- One row per run and item, with the purchases of it on the run's receipts.
-- Receipts that belong to the same runs form a class, so one pass over the purchases serves all runs.
with
classed as materialized (
    select transaction_id, bit_xor(hash(run_id)) as class from {{ receipts }} group by transaction_id
),
examples as (select class, min(transaction_id) as transaction_id from classed group by class),
class_runs as (select class, run_id from examples join {{ receipts }} using (transaction_id)),
class_counts as (
    select class, item_id, count(*) as purchases
    from transaction_items
    join classed using (transaction_id)
    group by all
)
select run_id, item_id, cast(sum(purchases) as bigint) as found
from class_counts
join class_runs using (class)
group by all
