{% import "macros/loading.sql" as loading %}
-- One row per receipt of the source, in its order, with the id that it gets if it is new.
with receipts as materialized (
    select
        {{ rows.receipt_keys | join(", ") }},
        min(row) as first_row,
{% if "store" in rows.columns %}
        min(store) as store,
{% endif %}
{% if "customer" in rows.columns %}
        min(customer) as customer,
{% endif %}
{% if timestamps %}
        coalesce(min(occurred_at) filter (where has_clock), min(occurred_at)) as occurred_at,
{% endif %}
{% for column in rows.kept %}
        case when min({{ column }}) = max({{ column }}) then min({{ column }})
            else nullif(array_to_string(list_sort(list_distinct(list({{ column }}))), ', '), '')
        end as {{ column }},
{% endfor %}
{% if rows.among("cancelled", "order_status") %}
        bool_and({{ loading.is_cancelled(rows.columns) }}) as is_cancelled,
{% endif %}
    from ({% with undated = rows.placed %}{% include "loading/staging/dated_rows.sql" %}{% endwith %})
    where receipt is not null
    group by {{ rows.receipt_keys | join(", ") }}
)
select
    {{ last_id }} + row_number() over (order by first_row) as receipt_id,
    * exclude (first_row),
    {{ rows.receipt_prefix | literal ~ " || " if rows.receipt_prefix }}cast(receipt as varchar) as number,
{% for column in ["store", "customer"] if column not in rows.columns %}
    cast(null as varchar) as {{ column }},
{% endfor %}
{% if not timestamps %}
    cast(null as timestamp) as occurred_at,
{% endif %}
from receipts
-- Most numbers start with a digit, and so skip the costly tests.
where case
    when typeof(receipt) <> 'VARCHAR' then true
    when number >= 'A' or starts_with(number, '---')
        then lower(number) <> lower({{ receipt_header | literal }})
            and not list_contains({{ other_headers | literal }}, number)
            and not regexp_matches(number, {{ total_row | literal }})
    else not {{ loading.is_rounded("number") }}
end
