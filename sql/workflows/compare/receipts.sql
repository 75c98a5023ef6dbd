-- One row per receipt of either run. `side` puts it in one of the two groups that are compared:
-- a receipt of both runs belongs to the earlier one, unless the later has no others.
with either as materialized (
    select transaction_id, a.transaction_id is not null as is_in_a, b.transaction_id is not null as is_in_b
    from ({{ a.receipts }}) as a
    full join ({{ b.receipts }}) as b using (transaction_id)
)
select
    transaction_id,
    is_in_a and is_in_b as is_shared,
    case
        when not is_in_b then 'a'
        when not is_in_a or (select bool_and(is_in_a) from either) then 'b'
        else 'a'
    end as side,
    coalesce(size, 0) as size
from either
left join (
    select transaction_id, count(*) as size
    from transaction_items
    where transaction_id in (select transaction_id from either)
    group by transaction_id
) using (transaction_id)
order by transaction_id
