-- The products that have no category at the run's level.
select name from items
anti join vocabulary on product_id = items.item_id
order by name
