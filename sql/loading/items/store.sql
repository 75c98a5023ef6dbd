-- A stored row keeps what was typed into it: a cost, a column of the user's own, and whether it is
-- a product, for as long as its name stays.
{% if is_whole %}
{% set leaving = "item_id not in (select item_id from " ~ chosen ~ ")" %}
-- An item that goes leaves its cost in the catalog, in case it comes back.
merge into catalog_items
using (select match_key, unit_cost from items where unit_cost is not null and {{ leaving }}) as leaving
using (match_key)
when matched then update set unit_cost = leaving.unit_cost
when not matched then insert (match_key, unit_cost) values (leaving.match_key, leaving.unit_cost);

delete from items where {{ leaving }};
{% endif %}

{% if has_items %}
update items
set code = chosen.code, name = chosen.name, match_key = chosen.match_key, is_product = chosen.is_product
from {{ chosen }} as chosen
where items.item_id = chosen.item_id and (
    (items.code, items.name, items.match_key) is distinct from (chosen.code, chosen.name, chosen.match_key)
    or items.is_product <> chosen.is_listed_product
);
{% endif %}

insert into items (item_id, code, name, unit_cost, match_key, is_product)
select item_id, code, name, unit_cost, match_key, is_product
from {{ chosen }}
{{ "where item_id not in (select item_id from items)" if has_items }}
order by item_id
