-- One row per switch: the first item was on a customer's trip to a category and not on the next, and
-- the second was new on that next trip. It weighs one over the category's items on the next trip.
select customer_id, from_id, to_id, cast(len(next_items) as tinyint) as next_size
from (
    select *, unnest(next_items) as to_id
    from (
        select *, unnest(items) as from_id
        from {{ trips }}
        where len(items) <= {{ largest_trip }} and len(next_items) <= {{ largest_trip }}
    )
    where not list_contains(next_items, from_id)
)
where not list_contains(items, to_id)
