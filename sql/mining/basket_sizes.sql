-- How many different items each receipt holds.
select receipt_id, cast(count(*) as integer) as size from lines group by receipt_id
