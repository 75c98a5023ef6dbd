-- One row per known itemset that is frequent, with its items as level 1 numbers them, rarest first.
select len(numbers) as size, numbers, support_count
from (
    select list_reverse_sort(list(itemset_id)) as numbers, any_value(members.support_count) as support_count
    from (
        select key, support_count, unnest(item_ids) as item_id
        from (select row_number() over () as key, * from {{ known }} where support_count >= {{ min_count }})
    ) as members
    join {{ items }} using (item_id)
    group by key
)
