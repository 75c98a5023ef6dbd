-- The most frequent pairs that there can be, how many receipts a typical triple's rarest item has,
-- and the most that any has.
select
    coalesce(sum(pairs), 0),
    coalesce(sum(1e0 * pairs * pairs * support_count) / sum(1e0 * pairs * pairs), 0),
    coalesce(max(support_count), 0)
from {{ anchors }}
