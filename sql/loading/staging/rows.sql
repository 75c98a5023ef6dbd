{% import "macros/text.sql" as text %}
-- One row per row of the source, in its order, with the mapped columns only.
select
{% for column in integers %}
    {{ column }},
{% endfor %}
{% if "receipt" in integers %}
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
{% for column, cell in plain_cells.items() if column not in integers %}
    {{ cell }} as {{ column }},
{% endfor %}
{% block basket %}{% endblock %}
{% if integers %}
from (
    select *{% for column, cell in integers.items() %}, cast({{ cell }} as bigint) as {{ column }}{% endfor %}

    from ({{ source }})
)
where {% for column, cell in integers.items() %}{{ " and " if not loop.first }}{{ text.require_plain(cell, column) }}{% endfor %}

{% else %}
from ({{ source }})
{% endif %}
