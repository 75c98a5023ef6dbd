-- One row per two items that customers switched between: the first was on one of their trips to the
-- category and not on the next, and the second was new on that next trip. A switch weighs one over
-- the category's items on the next trip.
with
steps as (
    select category_id, customer_id, items,
        lead(items) over (partition by category_id, customer_id order by trip) as next_items
    from {{ trips }}
),
switches as (
    select category_id, customer_id, from_id, unnest(added) as to_id, weight
    from (
        select
            category_id,
            customer_id,
            unnest(list_filter(items, lambda id: not list_contains(next_items, id))) as from_id,
            list_filter(next_items, lambda id: not list_contains(items, id)) as added,
            1 / len(next_items) as weight
        from steps
        where next_items is not null and greatest(len(items), len(next_items)) <= {{ largest_trip }}
    )
),
by_customer as (
    select category_id, from_id, to_id, own, sum(own) over (partition by from_id, customer_id) as own_lost
    from (
        select category_id, from_id, to_id, customer_id, sum(weight) as own
        from switches
        group by all
    )
)
-- The last two sums tell the test how much customers differ.
select category_id, from_id, to_id, count(*) as customers, sum(own) as switches,
    sum(own * own) as squared, sum(own * own_lost) as crossed
from by_customer
group by category_id, from_id, to_id
