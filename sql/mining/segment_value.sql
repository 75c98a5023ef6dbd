{% import "dialects/" ~ dialect ~ ".sql" as engine %}
{% if by == "month" %}
substr(cast(occurred_at as string), 1, 7)
{% elif by == "weekday" %}
{{ engine.weekday("occurred_at") }}
{% elif by == "hour" %}
substr(cast(occurred_at as string), 12, 2)
{% elif by == "year" %}
substr(cast(occurred_at as string), 1, 4)
{% else %}
cast({{ by }} as string)
{% endif %}
