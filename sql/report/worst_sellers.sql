-- The least bought items that are not also among the best sellers.
select name, receipts
from item_totals
where rank > {{ count }}
order by receipts, name, item_id
limit {{ count }}
