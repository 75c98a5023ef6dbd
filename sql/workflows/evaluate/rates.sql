-- The mean share of a test's wanted items that were suggested, and the mean of 1 / the best rank
-- among them. Decimals sum to the same in any order.
select
    sum(cast(found / wanted as decimal(18, 12))) / count(*),
    sum(cast(coalesce(1 / rank, 0) as decimal(18, 12))) / count(*)
from (
    select count(*) as wanted, count(rank) as found, min(rank) as rank
    from (select basket_id, unnest(wanted_ids) as item_id from {{ tests }})
    left join {{ ranked }} using (basket_id, item_id)
    group by basket_id
)
