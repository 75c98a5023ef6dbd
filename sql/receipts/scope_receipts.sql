{% import "dialects/" ~ source.dialect ~ ".sql" as engine %}
-- The receipts of a scope.
select transaction_id
from {{ columns }} as transactions
where true
{% if among %}
    and transaction_id in ({{ among }})
{% endif %}
{% if since %}
    and cast(occurred_at as date) >= date '{{ since }}'
{% endif %}
{% if until %}
    and cast(occurred_at as date) <= date '{{ until }}'
{% endif %}
{% if stores %}
    and lower(store) in ({% for store in stores %}lower({{ engine.text(store) }}){{ ", " if not loop.last }}{% endfor %})
{% endif %}
{% if max_basket_size %}
    and transaction_id in (
        select transaction_id from {{ source.purchases }} group by transaction_id
        having count(*) <= {{ max_basket_size }}
    )
{% endif %}
{% if condition %}
    and (
        {{ condition }}
    )
{% endif %}
