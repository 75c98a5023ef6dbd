-- One row per mention of an item. An empty basket keeps one row, so that it is accounted for.
{% if layout == "lines" %}
from source_rows
{% else %}
{% set has_items = "len(basket) > 0" ~ (" and is_total is not true" if marks_totals else "") %}
{% set entries %}unnest(case when {{ has_items }} then basket else [null] end){% endset %}
{% if has_quantity_columns %}
select * exclude (entry), entry.item as name, entry.quantity
from (select * exclude (basket), {{ entries }} as entry from source_rows)
{% elif layout == "baskets" and "quantity" in columns %}
select
    * exclude (entry),
    regexp_replace(entry, {{ count_prefix | literal }}, '') as {{ item_role }},
    nullif(regexp_extract(entry, {{ count_prefix | literal }}, 1), '') as quantity
from (select * exclude (basket), {{ entries }} as entry from source_rows)
{% elif layout == "baskets" %}
select * exclude (basket), {{ entries }} as {{ item_role }} from source_rows
{% else %}
select
    * exclude (entry),
    {{ matrix_names | literal }}[entry.place] as name,
    case when list_contains({{ true_cells | literal }}, lower(trim(entry.cell)))
        then '1' else entry.cell end as quantity
from (select * exclude (basket), {{ entries }} as entry from source_rows)
{% endif %}
{% endif %}
