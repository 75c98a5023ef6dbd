-- Receipts by their number of different items, in bars of one width and a last for all larger.
-- A receipt that holds only excluded items has size 0.
with
stored as (select size, receipts from run_basket_sizes where run_id = {{ run_id }}),
sizes as (
    select size, receipts, sum(receipts) over (order by size) / {{ receipts }} as share_so_far
    from (from stored union all select 0, {{ receipts }} - coalesce(sum(receipts), 0) from stored)
    where receipts > 0
),
scale as (
    select
        min(size) as smallest,
        max(size) as largest,
        min(size) filter (where share_so_far >= 0.5) as median,
        sum(size * receipts) / {{ receipts }} as mean,
        (min(size) filter (where share_so_far >= 0.95) - min(size)) // {{ bars }} + 1 as width
    from sizes
),
bars as (
    select
        smallest + bar * width as low,
        case when bar < {{ bars }} then least(low + width - 1, largest) else largest end as high,
        median,
        mean
    from scale, range({{ bars + 1 }}) as numbers(bar)
    where low <= largest
)
select low, high, cast(coalesce(sum(receipts), 0) as bigint) as receipts, median, mean
from bars
left join sizes on size between low and high
group by all
order by low
