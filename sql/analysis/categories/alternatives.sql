-- The rows of the range table, with up to three alternatives each: where its customers switch to
-- beyond chance, or else others of its finest category. Of those, the ones that more of its
-- customers went on to come first, and then the best sellers.
with
peers as materialized (
    select item_id, category_id, coalesce(finest_key, '') as finest_key, receipts, code, name
    from {{ sales }}
    where category_id is not null
),
unproven as (from peers where item_id in (select item_id from {{ table }}) and item_id not in (select from_id from {{ judged }})),
candidates as (
    select from_id, to_id, 'switching' as basis, strength from {{ judged }}
    union all
    select from_id, to_id, 'same category', customers
    from {{ moves }}
    join unproven on unproven.item_id = from_id
    join peers on peers.item_id = to_id and peers.finest_key = unproven.finest_key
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
