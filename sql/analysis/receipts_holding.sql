-- The receipts that hold all the wanted items, each with its whole basket.
with held as (
    select transaction_id
    from transaction_items
    join ({% for products in wanted %}{{ " union all " if not loop.first }}select {{ loop.index }} as wish, unnest({{ products | literal }}) as item_id{% endfor %}) using (item_id)
    {% if receipts %}
    where transaction_id in ({{ receipts }})
    {% endif %}
    group by transaction_id
    having count(distinct wish) = {{ wanted | length }}
    order by transaction_id
    {% if limit %}
    limit {{ limit }}
    {% endif %}
)
select transactions.* exclude (transaction_id), baskets.* exclude (transaction_id), transaction_id
from transactions
join (
    select
        transaction_id,
        count(*) as size,
        case when count(amount) = count(*) then sum(amount) end as basket_value,
        array_to_string(list_sort(list(name)), ' + ') as items
    from transaction_items
    join items using (item_id)
    semi join held using (transaction_id)
    group by transaction_id
) as baskets using (transaction_id)
order by transaction_id
