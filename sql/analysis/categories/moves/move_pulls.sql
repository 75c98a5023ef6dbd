-- One row per hopeful move, with the share of the first item's leavers that would take the second if
-- their next trip were any trip to the category.
with
sold as materialized (
    select item_id, trips, pull, sum(pull) over (partition by category_id) - pull as other_pull
    from (
        select item_id, count(*) as trips, sum(weight) as pull
        from (
            select unnest(items) as item_id, 1 / len(items) as weight
            from {{ trips }}
            join (from {{ items }} semi join {{ hopeful }} using (category_id)) on item_id = items[1]
        )
        group by item_id
    )
    join {{ items }} using (item_id)
),
-- An item draws fewer of another's leavers the more often the two share a trip.
shared as materialized (
    select from_id, to_id,
        target.pull - (target.pull - both_pull) * (1 - both_trips / source.trips) as less_pull
    from (
        select from_id, to_id, count(*) as both_trips, sum(weight) as both_pull
        from (
            select from_id, unnest(items) as to_id, 1 / len(items) as weight
            from (
                select items, unnest(items) as from_id from {{ trips }}
                where len(items) between 2 and {{ largest_trip }}
            )
            join (select distinct from_id from {{ hopeful }}) using (from_id)
        )
        where from_id <> to_id
        group by from_id, to_id
    )
    join sold as source on source.item_id = from_id
    join sold as target on target.item_id = to_id
)
select from_id, to_id,
    (target.pull - coalesce(less_pull, 0)) / (source.other_pull - coalesce(all_less_pull, 0)) as pull_share
from {{ hopeful }}
left join shared using (from_id, to_id)
left join (select from_id, sum(less_pull) as all_less_pull from shared group by from_id) using (from_id)
join sold as source on source.item_id = from_id
join sold as target on target.item_id = to_id
