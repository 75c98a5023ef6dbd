-- One row per customer with receipts on both sides of the split: what they bought on their first
-- day in the test.
select min(receipt_id) as basket_id, customer, list(distinct item_id) as wanted_ids, cast([] as integer[]) as item_ids
from (
    from {{ test_lines }}
    where is_dated and customer in (select customer from {{ split }} where not is_test)
    qualify day = min(day) over (partition by customer)
)
group by customer
order by hash(basket_id * 1009 + {{ seed }})
limit {{ most }}
