{% import "macros/levels.sql" as levels %}
{% set last = size - 1 %}
-- Level {{ size }}, candidates: level {{ last }} joined with itself where all but the last item agree.
-- Each further join finds one more subset, so a candidate with an infrequent subset drops out.
select
    x.itemset_id as prefix_id, y.itemset_id as sibling_id,
    x.item_{{ range(1, size) | join(", x.item_") }}, y.item_{{ last }} as item_{{ size }},
{% for at in range(1, last) %}
    s{{ at }}.itemset_id as without_{{ at }},
{% endfor %}
    least(x.support_count, y.support_count{% for at in range(1, last) %}, s{{ at }}.support_count{% endfor %}) as most
from {{ levels.in_parts(parents, "itemset_id", parts) }} as x
join {{ parents }} as y on y.prefix_id = x.prefix_id and y.item_{{ last }} < x.item_{{ last }}
{% for at in range(1, last) %}
join {{ parents }} as s{{ at }}
    on s{{ at }}.prefix_id = x.{{ levels.without(at, last) }} and s{{ at }}.item_{{ last }} = y.item_{{ last }}
{% endfor %}
