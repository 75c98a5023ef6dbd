{% import "macros/levels.sql" as levels %}
{% set last = size - 1 %}
-- Level {{ size }}, candidates: level {{ last }} joined with itself where all but the last item agree.
-- Each further join finds one more subset, so a candidate with an infrequent subset drops out.
select
    x.itemset_id as prefix_id, y.itemset_id as sibling_id,
    x.item_{{ range(1, size) | join(", x.item_") }}, y.item_{{ last }} as item_{{ size }},
{% for at in range(1, last) %}
    s{{ at }}.itemset_id as without_{{ at }}{{ "," if not loop.last }}
{% endfor %}
from {{ levels.in_parts("level_" ~ last, "itemset_id", parts) }} as x
join level_{{ last }} as y on y.prefix_id = x.prefix_id and y.item_{{ last }} < x.item_{{ last }}
{% for at in range(1, last) %}
join level_{{ last }} as s{{ at }}
    on s{{ at }}.prefix_id = x.{{ levels.without(at, last) }} and s{{ at }}.item_{{ last }} = y.item_{{ last }}
{% endfor %}
