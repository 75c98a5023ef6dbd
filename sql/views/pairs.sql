{% import "macros/statistics.sql" as statistics %}
-- In a pair, the itemset that is left without one item is the other item.
select
    itemsets.run_id,
    itemsets.itemset_id,
    a.name as item_a,
    b.name as item_b,
    itemsets.support_count,
    cast(itemsets.support_count / runs.transaction_count as double) as support,
    cast(itemsets.support_count / a.support_count as double) as confidence_a_to_b,
    cast(itemsets.support_count / b.support_count as double) as confidence_b_to_a,
    cast(itemsets.support_count / a.support_count / (b.support_count / runs.transaction_count) as double) as lift,
    cast(itemsets.support_count / ({{ statistics.expected_by_basket_size("a", "b", "runs") }}) as double)
        as adjusted_lift,
    a.item_id as item_a_id,
    b.item_id as item_b_id
from itemsets
join itemset_items as members
    on members.run_id = itemsets.run_id and members.itemset_id = itemsets.itemset_id
join run_items as a on a.run_id = members.run_id and a.item_id = members.item_id
join run_items as b on b.run_id = members.run_id and b.itemset_id = members.rest_id
join runs on runs.run_id = itemsets.run_id
where itemsets.size = 2
    and not itemsets.is_helper
    and (lower(a.name) < lower(b.name) or (lower(a.name) = lower(b.name) and a.item_id < b.item_id))
