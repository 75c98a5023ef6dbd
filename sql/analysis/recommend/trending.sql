{% set days = 28 %}
-- The offered items that are on most of the latest receipts, with their share of those.
with latest as materialized (select receipt_id from {{ history.receipts }} where age < {{ days }})
select item_id, count(*) / (select count(*) from latest) as bonus
from ({{ history.lines }})
where receipt_id in (from latest) and item_id in (select item_id from {{ kinds }} where place is not null)
group by item_id
order by bonus desc, item_id
limit {{ kept }}
