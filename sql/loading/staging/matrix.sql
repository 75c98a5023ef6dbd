{% extends "loading/staging/rows.sql" %}
{% block basket %}
    -- The place and the cell of each item that is marked.
    list_filter(
        list_transform(
            [{{ item_cells | join(", ") }}], lambda cell, place: {'place': place, 'cell': cell}
        ),
        lambda entry: entry.cell <> '0'
            and not list_contains({{ false_cells | literal }}, lower(trim(entry.cell)))
    ) as basket,
{% if marks_totals %}
    regexp_matches(c0, {{ total_row | literal }}) as is_total,
{% endif %}
{% endblock %}
