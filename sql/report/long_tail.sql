-- The share of purchases that the best sellers make, at enough ranks to draw a smooth curve.
select rank, share, rank = ceil(item_count / 5) as is_top_fifth
from (
    select
        rank,
        sum(receipts) over (order by rank) / sum(receipts) over () as share,
        count(*) over () as item_count
    from {{ item_totals }}
)
where rank <= {{ points }} or rank % (item_count // {{ points }} + 1) = 0
    or rank = item_count or is_top_fifth
order by rank
