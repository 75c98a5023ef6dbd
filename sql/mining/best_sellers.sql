-- The most bought items, frequent or not.
select item_id, count(*) as receipts
from lines
group by item_id
order by receipts desc, item_id
limit {{ count }}
