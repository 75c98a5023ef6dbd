-- One row about a product or a category. It is alone on a receipt that holds nothing else.
select
{% if category %}
    {{ category.name | literal }} as name,
    {{ category.level | literal }} as level,
    products,
{% else %}
    code,
    name,
{% endif %}
    receipts,
    receipts / {{ receipts.count }} as share,
    units, revenue, margin, returned_quantity, returned_amount,
{% if not category %}
    rank,
{% endif %}
    alone, mean_basket_items, first_day, last_day,
    alone / receipts as share_alone
from (
    select
        min(code) as code, min(name) as name, min(rank) as rank, count(*) as products,
{% for figure in ["units", "revenue", "margin", "returned_quantity", "returned_amount"] %}
        case when count({{ figure }}) = count(*) then sum({{ figure }}) end as {{ figure }},
{% endfor %}
    from {{ sales }}
    where item_id in ({{ products }})
), (
    select
        count(*) as receipts,
        count(*) filter (where is_alone) as alone,
        avg(size) as mean_basket_items,
        cast(min(occurred_at) as date) as first_day,
        cast(max(occurred_at) as date) as last_day
    from (
        select transaction_id, count(*) as size, bool_and(item_id in ({{ products }})) as is_alone
        from transaction_items
        semi join {{ holding }} using (transaction_id)
        where item_id in (select product_id from {{ counted }})
        group by transaction_id
    )
    join (select transaction_id, occurred_at from transactions) using (transaction_id)
)
