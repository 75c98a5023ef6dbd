-- One row per item (b is NULL) and per drawn pair that has rules: how many, and the best places.
with
sets as (
    select itemset_id, size, count(*) as total, count(*) filter (where is_best) as best, min(place) as place
    from {{ ranked }}
    group by all
),
members as materialized (
    from sets
    join (select itemset_id, item_id from itemset_items where run_id = {{ run_id }}) using (itemset_id)
),
drawn as (
    select
        unnest(cast({{ pairs | map(attribute="a") | list | literal }} as integer[])) as a,
        unnest(cast({{ pairs | map(attribute="b") | list | literal }} as integer[])) as b
),
ends as materialized (from members where item_id in (select unnest([a, b]) from drawn))
select item_id as a, cast(null as integer) as b, sum(best) as best, sum(total) as total,
    min(place, {{ per_item }}) as places
from members
group by item_id
union all
select a, b, sum(best), sum(total),
    -- The pair's own rule comes along, even where larger ones outscore it.
    list_append(min(place, {{ per_pair }}), min(place) filter (where size = 2))
from (
    select first.*, second.item_id as other_id
    from ends as first
    join ends as second on second.itemset_id = first.itemset_id and second.item_id > first.item_id
)
join drawn on item_id = least(a, b) and other_id = greatest(a, b)
group by a, b
