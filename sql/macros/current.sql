{% import "macros/results.sql" as results %}
{# Building blocks of the views that span all named runs. They group by run_id, because DuckDB
   plans a lateral join badly once it holds subqueries. #}

{% macro run_ids() %}select run_id from runs where name is not null{% endmacro %}

{# The frequent items that are not products, judged as in runs/non_products.sql. #}
{% macro non_products() -%}
select own.run_id, own.item_id
from run_items as own
left join items on items.match_key = own.match_key and own.level is null
where not coalesce(items.is_product, own.is_product, true)
{%- endmacro %}

{# One row per (run_id, itemset_id) of the relation `wanted`. #}
{% macro sides(wanted) -%}
select
    members.run_id,
    members.itemset_id,
    list(label order by lower(label), label) as labels,
    list(code order by lower(label), label) as codes,
    {{ results.fingerprint("run_items") }} as fingerprint
from itemset_items as members
semi join {{ wanted }} as wanted on wanted.run_id = members.run_id and wanted.itemset_id = members.itemset_id
join run_items on run_items.run_id = members.run_id and run_items.item_id = members.item_id
group by members.run_id, members.itemset_id
{%- endmacro %}
