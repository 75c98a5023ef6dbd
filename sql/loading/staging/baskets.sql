{% extends "loading/staging/rows.sql" %}
{% block basket %}
    -- The items: beside their quantities, side by side, in the remaining cells, or listed in one.
{% if quantity_cells %}
    list_filter([
    {% for item, quantity in item_cells | zip(quantity_cells) %}
        {'item': {{ item }}, 'quantity': cast({{ quantity }} as varchar)},
    {% endfor %}
    ], lambda entry: trim(entry.item) <> '') as basket,
{% elif item_cells %}
    list_filter([{{ item_cells | join(", ") }}], lambda cell: trim(cell) <> '') as basket,
{% elif ragged_from is not none %}
    list_filter(cells[{{ ragged_from + 1 }}:], lambda cell: cell >= '!' or trim(cell) <> '') as basket,
{% else %}
    list_filter(case
        when {{ list_cell }} like '[%]' and json_valid({{ list_cell }})
            then json_extract_string({{ list_cell }}, '$[*]')
        when {{ list_cell }} like '[%]' and try_cast({{ list_cell }} as varchar[]) is not null
            then cast({{ list_cell }} as varchar[])
        when starts_with({{ list_cell }}, '{') and ends_with({{ list_cell }}, '}')
            then coalesce(
                try_cast('[' || {{ list_cell }}[2:-2] || ']' as varchar[]), [{{ list_cell }}]
            )
        else string_split({{ list_cell }}, {{ list_separator | literal }})
    end, lambda cell: trim(cell) <> '') as basket,
{% endif %}
{% if marks_totals and quantity_cells %}
    len(basket) = 1 and regexp_matches(basket[1].item, {{ total_row | literal }}) as is_total,
{% elif marks_totals %}
    case when regexp_matches(basket[1], {{ total_row | literal }})
        then regexp_full_match(array_to_string(basket, ' '), '(?i)\s*(grand )?\pL+\PL*\d\PL*')
    end as is_total,
{% endif %}
{% endblock %}
