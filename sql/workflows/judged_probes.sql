-- What the loader made of each probe.
select probes.*, outcome.* exclude (receipt)
from {{ probes }} as probes
left join (
    select receipt, occurred_at, item_id, quantity as units, null as reason
    from {{ catalog }}.transactions
    join {{ catalog }}.transaction_items using (transaction_id)
    union all
    select receipt, occurred_at, null, quantity, reason from {{ catalog }}.skipped_rows
) as outcome on split_part(receipt, ' / ', 1) = probe
