{% import "macros/joins.sql" as joins %}
-- The rows of the range table, with what else lies in each item's baskets. Only products count.
with
own as {{ "" if is_part else "not " }}materialized (select transaction_id, item_id, amount, products from ({{ lines }})),
beside as (
{% call(these) joins.by_receipt(receipts) %}
    select item_id, baskets.amount - own.amount as rest, baskets.products = own.products as is_alone
    from (from own where transaction_id {{ these }}) as own
    join (
        select
            transaction_id,
            count(*) as products,
            case when count(amount) = count(*) then sum(amount) end as amount
        from transaction_items
{% if is_part %}
        join (select distinct transaction_id from own where transaction_id {{ these }}) using (transaction_id)
{% endif %}
        where transaction_id {{ these }}
{% if left_out %}
            and item_id not in (select unnest({{ left_out }}))
{% endif %}
        group by transaction_id
    ) as baskets using (transaction_id)
{% endcall %}
)
from {{ table }}
left join (
    select item_id, avg(rest) as rest_of_basket, count(*) filter (where is_alone) / count(*) as alone_share
    from beside
    group by item_id
) using (item_id)
