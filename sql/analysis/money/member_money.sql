-- What each item of an itemset brought on the receipts that hold the whole itemset.
-- A sum with a part missing is unknown, not smaller.
select
    itemset_id,
    item_id,
    case when count(amount) = count(*) then sum(amount) end as revenue,
    case when count(cost) = count(*) then sum(cost) end as cost
from {{ holders }}
join (
    select itemset_id, item_id from itemset_items
    where run_id = {{ run_id }} and itemset_id in (select itemset_id from {{ wanted }})
) using (itemset_id)
join {{ lines }} using (receipt_id, item_id)
group by itemset_id, item_id
