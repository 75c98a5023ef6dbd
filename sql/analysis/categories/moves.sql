-- One row per two items that customers switched between.
select category_id, moves.*
from (
    select from_id, to_id, count(*) as times, sum(1 / next_size) as switches,
        sum(1 / next_size / next_size) as squared_weights
    from {{ switches }}
    group by from_id, to_id
) as moves
join {{ items }} on item_id = from_id
