{% set half_life = 180 %}
-- One row per product on a receipt that holds a source and another product. A receipt weighs less
-- the larger and the older it is. Weights are whole numbers, which sum to the same in any order.
with
bought as materialized (
    select receipt_id, item_id
    from ({{ history.lines }})
{% if holders %}
    join {{ holders }} using (receipt_id)
{% endif %}
    anti join (select item_id from {{ items }} where not is_product) using (item_id)
),
weighed as (
    select
        receipt_id,
        cast(ceil(1e10 * pow(0.5, least(age / {{ half_life }}, 100)) / (size - 1)) as bigint) as weight,
        if(customer is null, null, hash(customer)) as buyer,
        size
    from (select receipt_id, count(*) as size from bought group by receipt_id having size > 1)
    join {{ history.receipts }} using (receipt_id)
)
select
    receipt_id, item_id, weight, buyer, cast(size as integer) as size,
    {{ "item_id in (" ~ sources ~ ")" if sources else "true" }} as is_source
from bought
join (select item_id from {{ items }} where receipts > 1) using (item_id)
join weighed using (receipt_id)
