{% set places = range(1, size + 1) %}
-- Level {{ size }}, count: the candidates that are known to be frequent.
select prefix_id, sibling_id, support_count
from {{ candidates }}
join (
    select {% for at in places %}numbers[{{ at }}] as item_{{ at }}, {% endfor %}support_count
    from {{ known }}
    where size = {{ size }}
) using (item_{{ places | join(", item_") }})
