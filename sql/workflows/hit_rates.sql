-- How often the hidden item is among the suggestions, and the mean of 1 / its rank. Decimals sum
-- to the same in any order.
select count(rank) / count(*), coalesce(sum(cast(1 / rank as decimal(18, 12))), 0) / count(*)
from test_baskets
left join (
    select basket_id, item_id as hidden_id, rank
    from ({% with baskets = "test_baskets" %}{% include "analysis/next_items.sql" %}{% endwith %})
    join suggestions using (merit)
) using (basket_id, hidden_id)
