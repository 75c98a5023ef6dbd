{% import "macros/loading.sql" as loading %}
-- One row per receipt of the source, in its order, with the id that it gets if it is new.
with receipts as {{ "materialized " if keys.receipt == "receipt" }}(
    select
        {{ receipt_keys | join(", ") }},
        min(row) as first_row,
{% if "store" in columns %}
        min(store) as store,
{% endif %}
{% if "customer" in columns %}
        min(customer) as customer,
{% endif %}
{% if time_columns %}
        coalesce(min(occurred_at) filter (where has_clock), min(occurred_at)) as occurred_at,
{% endif %}
{% for column in keep_columns %}
        case when min({{ column }}) = max({{ column }}) then min({{ column }})
            else nullif(array_to_string(list_sort(list_distinct(list({{ column }}))), ', '), '')
        end as {{ column }},
{% endfor %}
{% if verdict %}
        bool_and({{ verdict }}) as is_cancelled,
{% endif %}
    from ({% with rows = "source_rows" %}{% include "loading/dated_rows.sql" %}{% endwith %})
    where {{ keys.receipt }} is not null
    group by {{ receipt_keys | join(", ") }}
)
select
    {{ last_id }} + row_number() over (order by first_row) as receipt_id,
    * exclude (first_row),
{% if keys.receipt != "receipt" %}
    {{ receipt_prefix | literal ~ " || " if receipt_prefix }}cast({{ keys.receipt }} as varchar) as receipt,
{% endif %}
{% for column in ["store", "customer"] if column not in columns %}
    cast(null as varchar) as {{ column }},
{% endfor %}
{% if not time_columns %}
    cast(null as timestamp) as occurred_at,
{% endif %}
from receipts
{% if keys.receipt == "receipt" %}
-- Most numbers start with a digit, and so skip the costly tests.
where case when receipt >= 'A' or starts_with(receipt, '---')
    then lower(receipt) <> lower({{ receipt_header | literal }})
        and not list_contains({{ other_headers | literal }}, receipt)
        and not regexp_matches(receipt, {{ total_row | literal }})
    else not {{ loading.is_rounded("receipt") }}
end
{% endif %}
