-- As weighted_pairs.sql, from a run's itemsets. Each receipt weighs the same.
select
    members.item_id,
    partner.item_id as partner_id,
    itemsets.support_count as together,
    coalesce(squared_receipts, together) as squared,
    together / source.receipts as share
from itemsets
join itemset_items as members using (run_id, itemset_id)
left join itemset_buyers using (run_id, itemset_id)
join {{ items }} as source on source.item_id = members.item_id
join {{ items }} as partner on partner.itemset_id = members.rest_id
where run_id = {{ run_id }} and size = 2 and source.is_product
