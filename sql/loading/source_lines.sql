-- One row per mention of an item. An empty basket keeps one row, so that it is accounted for.
{% if layout == "lines" %}
from source_rows
{% else %}
{% set entries %}unnest(case when len(basket) > 0 then basket else [null] end){% endset %}
{% if layout == "baskets" %}
select * exclude (basket), {{ entries }} as {{ item_role }} from source_rows
{% else %}
select
    * exclude (entry),
    {{ matrix_names | literal }}[entry.place] as name,
    case when list_contains({{ true_cells | literal }}, lower(trim(entry.cell))) then '1' else entry.cell end as quantity
from (select * exclude (basket), {{ entries }} as entry from source_rows)
{% endif %}
{% endif %}
