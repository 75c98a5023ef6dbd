-- One row per mention of an item in a basket. An empty one keeps a row, so that it is accounted for.
select
    * exclude (entry),
{% if mapping.layout == "matrix" %}
    {{ matrix_names | literal }}[entry.place] as name,
    case when list_contains({{ true_cells | literal }}, lower(trim(entry.cell)))
        then '1' else entry.cell end as quantity
{% elif mapping.quantity_columns %}
    entry.item as name, entry.quantity
{% elif count_prefix %}
    regexp_replace(entry, {{ count_prefix | literal }}, '') as {{ rows.item_columns[0] }},
    nullif(regexp_extract(entry, {{ count_prefix | literal }}, 1), '') as quantity
{% else %}
    entry as {{ rows.item_columns[0] }}
{% endif %}
from (
    select * exclude (basket), unnest(case
        when len(basket) > 0{{ " and is_total is not true" if rows.marks_totals }} then basket else [null]
    end) as entry
    from {{ placed }}
)
