-- The hopeful moves, with their customers, and the sums that tell the test how much those differ.
with
leavers as materialized (
    select from_id, customer_id, sum(1 / next_size) as own_lost
    from {{ switches }}
    join (select distinct from_id from {{ hopeful }}) using (from_id)
    group by from_id, customer_id
)
from {{ hopeful }}
join (
    select from_id, to_id, count(*) as customers, sum(own * own) as squared, sum(own * own_lost) as crossed
    from (
        select from_id, to_id, customer_id, sum(1 / next_size) as own
        from {{ switches }}
        semi join {{ hopeful }} using (from_id, to_id)
        group by from_id, to_id, customer_id
    )
    join leavers using (from_id, customer_id)
    group by from_id, to_id
) using (from_id, to_id)
join (select from_id, sum(own_lost * own_lost) as lost_squared from leavers group by from_id) using (from_id)
