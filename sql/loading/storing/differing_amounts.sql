-- One row per known receipt on whose money its loads do not all say the same.
select
    matches.receipt_id, stored.transaction_id,
    stored.transaction_id in (select transaction_id from stated_amounts) as is_stated,
    bool_or(
        (staged.amount is not null and stored.amount is null)
        or (staged.discount is not null and stored.discount is distinct from staged.discount)
    ) as is_change
from {{ matches }} as matches
join transaction_items as stored on stored.transaction_id = matches.known_id
join {{ purchases.net_lines }} as staged
    on staged.receipt_id = matches.receipt_id and staged.item_id = stored.item_id
where stored.amount is distinct from staged.amount or stored.discount is distinct from staged.discount
    or stored.transaction_id in (select transaction_id from stated_amounts)
group by matches.receipt_id, stored.transaction_id
