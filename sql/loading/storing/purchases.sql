-- One row per item of a receipt. It is a purchase if its quantities sum above zero.
select
    receipt_id,
    item_id,
    cast(count(*) as integer) as line_count,
{% if "quantity" in columns %}
    cast(sum(quantity) as decimal(18, 6)) as quantity,
    cast(sum(amount) as decimal(18, 6)) as amount,
{% endif %}
{% if "discount" in columns %}
    cast(sum(discount) as decimal(18, 6)) as discount,
{% endif %}
{% if "label_id" in columns %}
    nullif(arg_min(label_id, label_order), item_id) as label_id,
{% endif %}
from {{ lines }}
where {{ batch }}
group by receipt_id, item_id
