-- Removes what no load needs any more.
delete from unmerged_lines
where transaction_id not in (select transaction_id from transactions)
    and transaction_id not in (select transaction_id from replaced_transactions);

delete from item_labels
where label_id not in (
    select label_id from load_labels
    union select label_id from unmerged_lines
    union select coalesce(label_id, item_id) from transaction_items
)
