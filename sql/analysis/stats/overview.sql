-- One row about the receipts, or about their purchases of some `products`.
with counted as (
    select own.occurred_at, own.store
    from transactions as own
{% if products or not receipts.is_all %}
    where own.transaction_id in (select transaction_id from {{ baskets }})
{% endif %}
)
select
    count(*) as receipts,
    cast({{ sales.rows }} as bigint) as items,
    cast(sum(basket_totals.items) as bigint) as purchases,
    cast({{ pairs | literal }} as bigint) as distinct_pairs,
    (select cast(min(occurred_at) as date) from counted) as first_day,
    (select cast(max(occurred_at) as date) from counted) as last_day,
    (select count(distinct lower(store)) from counted) as stores,
    (select case when count(revenue) = count(*) then sum(revenue) end from {{ sales }}) as revenue,
    (
        select sum(returned_amount) from item_returns
        where {{ receipts.is_all | literal }}{{ " and item_id in (" ~ products ~ ")" if products }}
    ) as returned_amount,
{% for measure in ["items", "units"] %}
    {% for statistic in ["min", "median", "mean", "max"] %}
    {{ statistic }}(basket_totals.{{ measure }}) as {{ statistic }}_{{ measure }},
    {% endfor %}
{% endfor %}
from {{ baskets }} as basket_totals
