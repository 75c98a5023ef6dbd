{# A purchase as one number: 15 bits of its category, 22 of its day, and 26 of its item. #}
{% set day, category = 26, 48 %}
-- One row per dated trip of a customer to a category, with what they took there and on their next one.
-- Sorting each customer's purchases is several times quicker than grouping them by trip.
with
histories as (
    select
        customer_id,
        list_sort(list((category_id & 32767) * {{ 2 ** category }} + cast(trip as bigint) * {{ 2 ** day }} + item_id))
            as sorted
    from {{ trip_lines }}
    where trip > 0 and category_id is not null
    group by customer_id, category_id >> 15
),
cut as (
    select
        customer_id,
        history,
        list_transform(history, lambda one: cast(one & {{ 2 ** day - 1 }} as integer)) as bought,
        list_filter(
            range(1, len(history) + 2),
            lambda place: history[place] >> {{ day }} is distinct from history[place - 1] >> {{ day }}
        ) as starts
    from (
        -- An item can be on two receipts of one trip.
        select *, list_filter(sorted, lambda one, place: one is distinct from sorted[place + 1]) as history
        from histories
    )
)
-- A slice would copy the whole history for each trip, and list_select does not.
select
    customer_id,
    list_select(bought, range(start, next_start)) as items,
    case when history[start] >> {{ category }} = history[next_start] >> {{ category }}
        then list_select(bought, range(next_start, next_end)) end as next_items
from (
    select *, unnest(starts[:-2]) as start, unnest(starts[2:]) as next_start, unnest(starts[3:]) as next_end
    from cut
)
