-- The search saw only receipts with the required items. Itemsets that lack one of those take their
-- counts from all receipts, and stay only as sides of rules.
with required_held as (
    select members.itemset_id, count(*) as held
    from (
        select itemset_id, item from {{ found.members }}
        union all
        select itemset_id, itemset_id from {{ found.items }}
    ) as members
    join {{ found.items }} as items on items.itemset_id = members.item
    where items.item_id in ({{ required | join(", ") }})
    group by members.itemset_id
)
select
    itemset_id, size, counts.support_count, coalesce(held, 0) < {{ required | length }} as is_helper
from {{ found.itemsets }}
join {{ counts }} as counts using (itemset_id)
left join required_held using (itemset_id)
