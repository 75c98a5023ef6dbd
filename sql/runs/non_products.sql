-- The run's frequent items that are not products, most bought first. A later catalog has its say.
select own.item_id, own.label
from {{ run.items }} as own
left join items on items.match_key = own.match_key and own.level is null
where not coalesce(items.is_product, own.is_product, true)
order by own.support_count desc, own.item_id
