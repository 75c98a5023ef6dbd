-- The search saw only receipts with the required items. Itemsets that lack one of those take their
-- counts from all receipts, and stay only as sides of rules.
create or replace temp table level_1 as
select level_1.itemset_id, item_id, item_totals.support_count, item_totals.companion_count
from level_1
join item_totals using (item_id)
semi join found_itemsets on found_itemsets.itemset_id = level_1.itemset_id;

create or replace temp table found_itemsets as
with required_held as (
    select members.itemset_id, count(*) as held
    from (
        select itemset_id, item from found_members
        union all
        select itemset_id, itemset_id from level_1
    ) as members
    join level_1 on level_1.itemset_id = members.item
    where level_1.item_id in ({{ required | join(", ") }})
    group by members.itemset_id
)
select
    itemset_id,
    size,
    coalesce(level_1.support_count, recounted.support_count) as support_count,
    coalesce(held, 0) < {{ required | length }} as is_helper
from found_itemsets
left join level_1 using (itemset_id)
left join recounted using (itemset_id)
left join required_held using (itemset_id)
