-- One row per item that was switched from or to, with the `push` and `pull` that give back its
-- switches: by chance, push(a) * pull(b) go from a to b. Row total times column total over the
-- whole would count on switches from an item to itself, and so flatter every best seller.
with recursive
totals as (
    select category_id, item_id, sum(lost) as lost, sum(won) as won
    from (
        select category_id, from_id as item_id, switches as lost, 0 as won from {{ moves }}
        union all
        select category_id, to_id, 0, switches from {{ moves }}
    )
    group by category_id, item_id
),
-- Each step scales the pushes to fit what items lost, then the pulls to fit what they won.
fitted (category_id, step, items, misfit) as (
    select category_id, 0,
        list(struct_pack(item_id, lost, won, push := lost, pull := won) order by item_id),
        cast(1 as double)
    from totals
    group by category_id
    union all
    select category_id, step + 1, pulled,
        list_max(list_transform(
            pulled, lambda one: abs(one.push * (all_pull - one.pull) - one.lost) / (one.lost + 1)
        ))
    from (
        select category_id, step,
            list_transform(pushed, lambda one: struct_update(
                one, pull := one.won / greatest(all_push - one.push, 1e-30)
            )) as pulled,
            list_sum(list_transform(pulled, lambda one: one.pull)) as all_pull
        from (
            select category_id, step,
                list_transform(items, lambda one: struct_update(
                    one, push := one.lost / greatest(all_pull - one.pull, 1e-30)
                )) as pushed,
                list_sum(list_transform(pushed, lambda one: one.push)) as all_push
            from (
                select *, list_sum(list_transform(items, lambda one: one.pull)) as all_pull
                from fitted
                where misfit > 1e-7 and step < 300
            )
        )
    )
)
select category_id, unnest(items, recursive := true)
from (select category_id, arg_max(items, step) as items from fitted group by category_id)
