-- A receipt that the orders file has twice, and how many of the lines' receipts it lacks.
select
    (select min(receipt) from (select receipt from orders group by receipt having count(*) > 1)),
    (select count(distinct source_table.receipt) from source_table
        anti join orders on orders.receipt = cast(source_table.receipt as varchar))
