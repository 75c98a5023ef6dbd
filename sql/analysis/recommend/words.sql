-- Everything that a basket may name, with the item that it counts as: 0 for none.
with counted as (
    select item_id, code, name, match_key from {{ named }}
{% if grouping %}
    union all
    select products.item_id, code, name, match_key
    from (select item_id, product_id from {{ grouping }}) as products
    join items on items.item_id = products.product_id
    where match_key not in (select match_key from {{ named }})
{% endif %}
)
from counted
union all
select 0, code, name, match_key from items anti join counted using (match_key)
