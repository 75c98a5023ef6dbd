-- For each basket, the best suggestions for items that it lacks, as their `merit`.
select basket_id, min(merit, {{ count }}) as merits
from (
    select basket_id, min(merit) as merit
    from (
        select basket_id, item_ids, mask, unnest(list_append(item_ids, 0)) as rarest_id
        from (select *, coalesce(list_bit_or(list_transform(item_ids, lambda id: cast(1 as bigint) << abs(id % 63))), 0) as mask from {{ baskets }})
    ) as basket
    join suggestions on suggestions.rarest_id = basket.rarest_id
    where suggestions.mask & ~basket.mask = 0
        and merit <= 1000000000 + {{ count }} + len(basket.item_ids)
        and not list_contains(basket.item_ids, suggestions.item_id)
        and case when len(suggestions.item_ids) > 1 then list_has_all(basket.item_ids, suggestions.item_ids) else true end
    group by basket_id, suggestions.item_id
)
group by basket_id
