-- One row per receipt that was loaded into a catalog of its own, with its items found by code or name.
select
    transaction_id as basket_id,
    regexp_replace(min(receipt), '^[0-9a-f]{12}:', '') as basket,
    min(customer) as customer,
    list_filter(list_distinct(flatten(list(coalesce(item_ids, [])))), lambda id: id > 0) as item_ids,
    list(code) filter (where item_ids is null) as unknown
from (select transaction_id, item_id from {{ catalog }}.transaction_items)
join (select transaction_id, receipt, customer from {{ catalog }}.transactions) using (transaction_id)
join {{ catalog }}.items using (item_id)
left join ({% include "analysis/recommend/spellings.sql" %}) on key = match_key
group by transaction_id
