-- One row per receipt, with its customer's attributes as further columns.
select
    own.*,
{% for name in attributes %}
    attributes.value_{{ loop.index }} as {{ name | identifier }},
{% endfor %}
from transactions as own
left join (
    select
        customer,
{% for name in attributes %}
        min(value) filter (where attribute = {{ name | literal }}) as value_{{ loop.index }},
{% endfor %}
    from customer_attributes
    group by customer
) as attributes on attributes.customer = own.customer
