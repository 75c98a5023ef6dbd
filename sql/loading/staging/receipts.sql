{% import "macros/text.sql" as text %}
-- One row per receipt of the source, in its order, with the id that it gets if it is new.
{% set is_cancellable = rows.among("cancelled", "order_status") %}
select
    {{ last_id }} + row_number() over (order by first_row) as receipt_id,
    {{ "sale," if sales }} receipt, first_row, last_row,
    {{ rows.receipt_prefix | literal ~ " || " if rows.receipt_prefix }}cast(receipt as varchar) as number,
    {{ "occurred_at" if timestamps else "cast(null as timestamp)" }} as occurred_at,
{% for column in ["store", "till"] %}
    {{ column ~ "_name" if column in rows.columns else "cast(null as varchar)" }} as {{ column }},
{% endfor %}
    {{ text.customer("customer", nobody) if "customer" in rows.columns else "cast(null as varchar)" }} as customer,
{% for column in rows.kept %}
    nullif(array_to_string(list_sort({{ column }}), ', '), '') as {{ column }},
{% endfor %}
    {{ "is_cancelled," if is_cancellable }}
    {{ "has_bad_date," if timestamps and not sales }}
from (
{% if sales %}
    select
        sale, min(first_row) as first_row, max(last_row) as last_row, any_value(receipt) as receipt,
        coalesce(min(occurred_at) filter (where has_clock), min(occurred_at)) as occurred_at,
        min(store_name) as store_name, any_value(till_name) as till_name,
        {{ "min(customer) as customer," if "customer" in rows.columns }}
    {% for column in rows.kept %}
        list_distinct(flatten(list({{ column }}))) as {{ column }},
    {% endfor %}
        {{ "bool_and(is_cancelled) as is_cancelled," if is_cancellable }}
    from {{ sales }}
    group by sale
{% else %}
    {% include "loading/staging/dated_parts.sql" %}
{% endif %}
)
