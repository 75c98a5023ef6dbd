-- The rows of the range table, with up to three alternatives each: where its customers switch to
-- beyond chance, or else others of its finest category. Of those, the ones that it trades the most
-- customers with come first, and then the best sellers.
with
peers as materialized (
    select item_id, category_id, coalesce(finest_key, '') as finest_key, receipts, code, name
    from {{ sales }}
    where category_id is not null
),
unproven as materialized (
    from peers
    where item_id in (select item_id from {{ table }})
        and item_id not in (select from_id from {{ judged }})
),
both_ways as not materialized (
    select category_id, from_id, to_id, switches from {{ moves }}
    union all
    select category_id, to_id, from_id, switches from {{ moves }}
),
traded as materialized (
    select from_id as item_id, traded, sum(traded) over (partition by category_id) as total
    from (select category_id, from_id, sum(switches) as traded from both_ways group by all)
),
candidates as (
    select from_id, to_id, 'switching' as basis, strength from {{ judged }}
    union all
    select from_id, to_id, 'same category',
        round(switches * ln(greatest(switches * source.total / source.traded / target.traded, 1)), 6)
    from (
        select from_id, to_id, sum(switches) as switches
        from both_ways
        join unproven on unproven.item_id = from_id
        join peers on peers.item_id = to_id and peers.finest_key = unproven.finest_key
        group by from_id, to_id
    )
    join traded as source on source.item_id = from_id
    join traded as target on target.item_id = to_id
    union all
    select unproven.item_id, best.item_id, 'same category', 0
    from unproven
    join (
        from peers
        qualify row_number() over (partition by category_id, finest_key order by receipts desc, code) <= 4
    ) as best using (category_id, finest_key)
    where best.item_id <> unproven.item_id
),
chosen as (
    select from_id as item_id, basis,
        min_by(struct_pack(name, code), (-strength, -receipts, code), 3) as best
    from (select from_id, to_id, basis, max(strength) as strength from candidates group by all)
    join peers on peers.item_id = to_id
    group by from_id, basis
)
select
    rows.*,
    array_to_string(list_transform(best, lambda one: one.name), '; ') as alternatives,
    array_to_string(list_transform(best, lambda one: one.code), '; ') as alternative_codes,
    basis as alternatives_basis
from {{ table }} as rows
left join chosen using (item_id)
