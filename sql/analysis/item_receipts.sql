-- The lines of the receipts that hold one item, each with the size of its basket.
select transaction_id, item_id, count(*) over (partition by transaction_id) as size
from transaction_items
where transaction_id in (select transaction_id from transaction_items where item_id = {{ item_id }})
