{% import "macros/names.sql" as names %}
-- Some receipts, each with its whole basket.
with held as (from {{ holding }} order by transaction_id{% if limit %} limit {{ limit }}{% endif %})
select
{% for column, name in columns %}
    own.{{ column | identifier }} as {{ name | identifier }},
{% endfor %}
    baskets.size, baskets.basket_value, baskets.items, baskets.codes, own.transaction_id
from transactions as own
join (
    select
        transaction_id,
        count(*) as size,
        case when count(amount) = count(*) then sum(amount) end as basket_value,
        string_agg(label, ' + ' order by label) as items,
        string_agg(code, ' + ' order by label) as codes
    from transaction_items
    join (select item_id, code, {{ names.label() }} as label from items) using (item_id)
    semi join held using (transaction_id)
    group by transaction_id
) as baskets on baskets.transaction_id = own.transaction_id
order by own.transaction_id
