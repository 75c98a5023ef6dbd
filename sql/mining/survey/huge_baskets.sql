-- The smallest basket size that one receipt in a hundred exceeds at most, how many receipts exceed
-- it, and their share of all pairs.
select size, larger_receipts, larger_pairs / nullif(all_pairs, 0)
from (
    select
        size,
        sum(receipts) over larger - receipts as larger_receipts,
        sum(receipts * size * (size - 1.0)) over larger - receipts * size * (size - 1.0) as larger_pairs,
        sum(receipts * size * (size - 1.0)) over () as all_pairs,
        sum(receipts) over () as all_receipts
    from {{ size_counts }}
    window larger as (order by size desc)
)
where larger_receipts <= ceil(all_receipts / 100) and larger_receipts > 0
order by size
limit 1
