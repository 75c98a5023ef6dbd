-- How often the hidden item is among the suggestions, and the mean of 1 / its rank.
select count(rank) / count(*), coalesce(sum(1 / rank), 0) / count(*)
from test_baskets
left join (
    select basket_id, item_id as hidden_id, rank
    from (
        select basket_id, unnest(merits) as merit, generate_subscripts(merits, 1) as rank
        from ({% with baskets = "test_baskets" %}{% include "analysis/next_items.sql" %}{% endwith %})
    )
    join suggestions using (merit)
) using (basket_id, hidden_id)
