-- What this catalog says replaces what an earlier one said; what it leaves blank stays.
{% set given %}
(
    select match_key, min(name) as name, min(unit_cost) as unit_cost, min(is_listed_product) as is_product
    from {{ entries }}
    group by match_key
) as given
{% endset %}
merge into catalog_items as stored
using {{ given }} using (match_key)
when matched then update set
    name = coalesce(given.name, stored.name),
    unit_cost = coalesce(given.unit_cost, stored.unit_cost),
    is_product = coalesce(given.is_product, stored.is_product)
when not matched then insert by name;

update items set unit_cost = given.unit_cost
from {{ given }}
where items.match_key = given.match_key and given.unit_cost is not null
