{% import "macros/text.sql" as text %}
-- One row per row of a list of products or customers. `texts` gives the cells of each column, which
-- are joined if there are several.
select
{% for column, cells in texts.items() %}
    {{ text.tidy("joined_" ~ loop.index) }} as {{ column }},
{% endfor %}
from (
    select {% for cells in texts.values() %}concat_ws(' ', {{ cells | join(", ") }}) as joined_{{ loop.index }}, {% endfor %}

    from ({{ source }})
)
