-- Gives these receipts' field the value of the latest load that has one; or the most exact time.
update {{ table }} as stored
set {{ column | identifier }} = latest.value
from (
    select transaction_id, {{ "max(cast(value as timestamp))" if field == "occurred_at" else "arg_max(value, load_id)" }} as value
    from (select transaction_id, field from {{ changed }} where field = {{ field | literal }})
    left join stated_values using (transaction_id, field)
    group by transaction_id
) as latest
where stored.transaction_id = latest.transaction_id
    and stored.{{ column | identifier }} is distinct from latest.value
