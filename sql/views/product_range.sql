{% import "macros/names.sql" as names %}
{% set is_grouped, receipts = false, {"is_all": true} %}
{% set products = "(select item_id as product_id, item_id, unit_cost from items)" %}
{% set items %}(select item_id, code, {{ names.label() }} as product, match_key, is_product from items){% endset %}
{% set lines %}{% include "analysis/categories/shelf_lines.sql" %}{% endset %}
-- The columns of `basketsql items` that one pass over the purchases gives.
select
    code,
    cast(product as varchar) as product,
    category,
    receipts,
    cast(receipts / (select count(*) from transactions) as double) as receipt_share,
    cast(units as decimal(38, 6)) as units,
    cast(revenue as decimal(38, 6)) as revenue,
    margin,
    discount_share
from ({% include "analysis/categories/sales.sql" %}) as sales
left join (
    select match_key, category from catalog_categories
    where level = ({% include "receipts/range_level.sql" %})
) using (match_key)
where is_product
