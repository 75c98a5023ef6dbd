-- One row per test receipt of two or more items: one item hidden, and the others.
select basket_id, hidden_id, list_filter(all_ids, lambda id: id <> hidden_id) as item_ids
from (
    select
        receipt_id as basket_id,
        arg_min(item_id, hash((receipt_id * 1000003 + item_id) * 1009 + {{ seed }})) as hidden_id,
        list(item_id) as all_ids
    from lines
    where receipt_id in (select transaction_id from split where is_test)
    group by receipt_id
    having count(*) > 1
)
