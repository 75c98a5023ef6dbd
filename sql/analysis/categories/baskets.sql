-- The rows of the range table, with what else lies in each item's baskets. Only products count.
with
own as not materialized (select transaction_id, item_id, amount, products from ({{ lines }})),
baskets as (
    select
        transaction_id,
        count(*) as products,
        case when count(amount) = count(*) then sum(amount) end as amount
    from transaction_items
    where true
{% if left_out %}
        and item_id not in (select unnest({{ left_out }}))
{% endif %}
{% if is_part %}
        and transaction_id in (select transaction_id from own)
{% endif %}
    group by transaction_id
)
from {{ table }}
left join (
    select
        item_id,
        avg(baskets.amount - own.amount) as rest_of_basket,
        count(*) filter (where baskets.products = own.products) / count(*) as alone_share
    from own
    join baskets using (transaction_id)
    group by item_id
) using (item_id)
