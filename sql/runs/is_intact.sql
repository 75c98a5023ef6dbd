-- Whether a run's receipts are all there, and these items are on as many of them as they were.
select
    (select count(*) from (select transaction_id from transactions)
        where transaction_id in ({{ run.receipts }})) = {{ run.transaction_count }}
    and not exists (
        from run_items
        left join (select item_id, count(*) as receipts from {{ lines }} group by item_id)
            using (item_id)
        where run_id = {{ run.run_id }} and item_id in ({{ item_ids }})
            and receipts is distinct from support_count
    )
