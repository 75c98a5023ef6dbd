{% import "macros/loading.sql" as loading %}
-- One row per receipt number and place as written. Most receipts are one such part.
select
    receipt,
{% for column in rows.place_columns %}
    {{ column }},
{% endfor %}
    min(row) as first_row,
    max(row) as last_row,
{% if "customer" in rows.columns %}
    min(customer) as customer,
{% endif %}
{% for column in rows.kept %}
    case when min({{ column }}) = max({{ column }}) then [min({{ column }})]
        else list_distinct(list({{ column }}))
    end as {{ column }},
{% endfor %}
{% if rows.among("cancelled", "order_status") %}
    bool_and({{ loading.is_cancelled(rows, statuses) }}) as is_cancelled,
{% endif %}
from {{ rows.placed }}
group by {{ (["receipt"] + rows.place_columns) | join(", ") }}
