{% import "macros/loading.sql" as loading %}
{# What one row says of its order: true, false, or NULL where a continuation row leaves it blank. #}
{% if "cancelled" in columns or "order_status" in columns %}
{% set given = ["cancelled", "order_status"] | select("in", columns) %}
case when coalesce({{ given | join(", ") }}) is not null then false
{% if "cancelled" in columns %}
    or {{ loading.is_set("cancelled") }}
{% endif %}
{% if "order_status" in columns %}
    or {{ loading.says_cancelled("order_status") }} or {{ loading.says_returned("order_status") }}
{% endif %}
end
{% endif %}
