-- The receipts that hold a product of each group.
select transaction_id
from transaction_items
join (
{% for products in groups %}
    {{ "union all " if not loop.first }}select {{ loop.index }} as wish, item_id from ({{ products }})
{% endfor %}
) using (item_id)
{% if receipts %}
where transaction_id in ({{ receipts }})
{% endif %}
group by transaction_id
having count(distinct wish) = {{ groups | length }}
