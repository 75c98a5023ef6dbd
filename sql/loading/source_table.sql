{% import "macros/text.sql" as text %}
-- One row per row of the source, in its order, with the mapped columns only.
select
{% for column in number_cells %}
    {{ column }},
{% endfor %}
{% if "receipt" in number_cells %}
{% elif receipt_cells | length == 1 %}
    {{ text.trimmed(receipt_cells[0]) }} as receipt,
{% elif receipt_cells %}
    nullif(concat_ws(' / '
    {% for cell in receipt_cells %}
        , {{ text.trimmed(cell) }}
    {% endfor %}
    ), '') as receipt,
{% endif %}
{% for column, cell in trimmed_cells.items() %}
    {{ text.trimmed(cell) }} as {{ column }},
{% endfor %}
{% for column, cell in plain_cells.items() if column not in number_cells %}
    {{ cell }} as {{ column }},
{% endfor %}
{% if layout == "matrix" %}
    list_filter(
        list_transform(
            [{{ item_cells | join(", ") }}], lambda cell, place: {'place': place, 'cell': cell}
        ),
        lambda entry: entry.cell <> '0'
            and not list_contains({{ false_cells | literal }}, lower(trim(entry.cell)))
    ) as basket,
{% elif quantity_cells %}
    list_filter([
    {% for item, quantity in item_cells | zip(quantity_cells) %}
        {'item': {{ item }}, 'quantity': cast({{ quantity }} as varchar)},
    {% endfor %}
    ], lambda entry: trim(entry.item) <> '') as basket,
{% elif item_cells %}
    list_filter([{{ item_cells | join(", ") }}], lambda cell: trim(cell) <> '') as basket,
{% elif ragged_from is not none %}
    list_filter(cells[{{ ragged_from + 1 }}:], lambda cell: cell >= '!' or trim(cell) <> '') as basket,
{% elif list_cell %}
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
{% if marks_totals and layout == "matrix" %}
    regexp_matches(c0, {{ total_row | literal }}) as is_total,
{% elif marks_totals and quantity_cells %}
    len(basket) = 1 and regexp_matches(basket[1].item, {{ total_row | literal }}) as is_total,
{% elif marks_totals %}
    case when regexp_matches(basket[1], {{ total_row | literal }})
        then regexp_full_match(array_to_string(basket, ' '), '(?i)\s*(grand )?\pL+\PL*\d\PL*')
    end as is_total,
{% endif %}
{% if number_cells %}
from (
    select *{% for column, cell in number_cells.items() %}, cast({{ cell }} as bigint) as {{ column }}{% endfor %}

    from ({{ source }})
)
where {% for column, cell in number_cells.items() %}{{ " and " if not loop.first }}{{ text.require_plain(cell, column) }}{% endfor %}

{% else %}
from ({{ source }})
{% endif %}
