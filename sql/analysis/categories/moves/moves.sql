-- One row per two items that customers switched between.
select category_id, item_id as from_id, cast(pair & {{ 2 ** 32 - 1 }} as integer) as to_id, switches, squared_weights
from (
    select
        cast(from_id as bigint) * {{ 2 ** 32 }} + to_id as pair,
        sum(1 / next_size) as switches,
        sum(1 / next_size / next_size) as squared_weights
    from {{ switches }}
    group by pair
) as moves
join {{ items }} on item_id = cast(pair >> 32 as integer)
