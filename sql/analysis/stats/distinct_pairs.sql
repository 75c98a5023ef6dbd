-- Which pairs occur, as bits: that makes far fewer groups than there are pairs.
select coalesce(sum(bit_count(partners)), 0)
from (
    select bit_or(cast(1 as bigint) << (b % 63)) as partners
    from (
        select a, unnest(ranks) as b
        from (select ranks, unnest(ranks) as a from (
            select list(rank) as ranks from transaction_items join {{ sales }} using (item_id)
            group by transaction_id
        ))
    )
    where b < a
    group by cast(a as bigint) * 1000000 + b // 63
)
