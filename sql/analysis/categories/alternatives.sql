-- The rows of the range table, with up to three alternatives each: where its customers switch to
-- beyond chance, or else others of its finest category. Those are ranked by the customers that the two
-- trade, a little by their sales, and by how near their prices are.
with
peers as materialized (
    select item_id, receipts, code, name,
        cast(dense_rank() over (order by category_id, finest_key) as integer) as finest_id,
        row_number() over (order by receipts desc, code) as by_sales,
        case when price > 0 then ln(price) end as log_price
    from {{ sales }}
    where category_id in (select category_id from {{ table }})
),
unproven as materialized (
    select item_id, finest_id
    from peers
    where item_id in (select item_id from {{ table }})
        and item_id not in (select from_id from {{ judged }})
),
traders as materialized (
    select item_id, finest_id, traded, sum(traded) over (partition by category_id) as total
    from (
        select category_id, item_id, sum(switches) as traded
        from (select category_id, unnest([from_id, to_id]) as item_id, switches from {{ moves }})
        group by all
    )
    join peers using (item_id)
),
trades as (
    select unnest([low_id, high_id]) as from_id, unnest([high_id, low_id]) as to_id, trade
    from (
        select low_id, high_id, switches * ln(switches * low.total / low.traded / high.traded) as trade
        from (
            select least(from_id, to_id) as low_id, greatest(from_id, to_id) as high_id, sum(switches) as switches
            from {{ moves }}
            group by all
        )
        join traders as low on low.item_id = low_id
        join traders as high on high.item_id = high_id
        where low.finest_id = high.finest_id and trade > 0
    )
),
-- Without a trade, only a best seller or one of a similar price can come first.
likely as (
    select item_id as from_id, unnest(others) as to_id
    from (
        select item_id, list(item_id) over (
            partition by finest_id order by round(log_price, 6), code rows between 3 preceding and 3 following
        ) as others
        from peers
        where log_price is not null
        union all
        select item_id, others
        from unproven
        join (select finest_id, min_by(item_id, by_sales, 4) as others from peers group by all)
            using (finest_id)
    )
),
candidates as (
    select from_id, to_id, true as is_proven, strength from {{ judged }}
    union all
    select from_id, to_id, false,
        ln(trade + ln(1 + target.receipts) / 10) - 10 * coalesce(abs(source.log_price - target.log_price), 1)
    from (from trades union all select *, 0 from likely)
    join unproven on unproven.item_id = from_id
    join peers as source on source.item_id = from_id
    join peers as target on target.item_id = to_id
    where from_id <> to_id
),
-- A candidate can come three times, so the best nine hold three different ones.
best as (
    select from_id, is_proven, unnest(to_ids) as to_id, unnest(range(len(to_ids))) as place
    from (
        select from_id, is_proven, list_filter(nine, lambda id, place: list_position(nine, id) = place)[:3] as to_ids
        from (
            select from_id, is_proven, min_by(to_id, by_sales - cast(strength * 1e4 as bigint) * {{ 2 ** 24 }}, 9) as nine
            from candidates
            join peers on peers.item_id = to_id
            group by from_id, is_proven
        )
    )
)
select rows.*, alternatives, alternative_codes, alternatives_basis
from {{ table }} as rows
left join (
    select
        from_id as item_id,
        string_agg(name, '; ' order by place) as alternatives,
        string_agg(code, '; ' order by place) as alternative_codes,
        if(is_proven, 'switching', 'same category') as alternatives_basis
    from best
    join peers on peers.item_id = to_id
    group by from_id, is_proven
) using (item_id)
