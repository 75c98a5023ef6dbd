-- Level {{ size }}: the frequent candidates get their ids.
select
    cast({{ last_id }} + row_number() over (order by prefix_id, sibling_id) as integer) as itemset_id,
{% if size == 2 %}
    *, prefix_id as item_1, sibling_id as item_2
from {{ counts }}
{% else %}
    *
from {{ candidates }}
join {{ counts }} using (prefix_id, sibling_id)
{% endif %}
