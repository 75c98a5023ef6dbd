{% import "dialects/" ~ dialect ~ ".sql" as engine %}
-- The receipts that this run counts.
select transaction_id{{ ", segment" if segment_by }}
from (
    select *{% if segment_by %}, {{ segment_by }} as segment{% endif %}

    from transactions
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
            select transaction_id from transaction_items group by transaction_id
            having count(*) <= {{ max_basket_size }}
        )
{% endif %}
{% if condition %}
        and (
            {{ condition }}
        )
{% endif %}
) as chosen
