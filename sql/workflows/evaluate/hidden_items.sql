-- One row per test receipt of two or more products: one of them hidden, and the others.
select
    basket_id, customer, [hidden_id] as wanted_ids,
    list_filter(all_ids, lambda id: id <> hidden_id) as item_ids,
    count(*) over () as eligible
from (
    select
        receipt_id as basket_id, min(customer) as customer,
        arg_min(item_id, hash((receipt_id * 1000003 + item_id) * 1009 + {{ seed }})) as hidden_id,
        list(item_id) as all_ids
    from {{ test_lines }}
    group by receipt_id
    having count(*) > 1
)
order by hash(basket_id * 1009 + {{ seed }})
limit {{ most }}
