-- Switches by name, strongest first.
select
    source.code as from_code,
    source.name as from_item,
    target.code as to_code,
    target.name as to_item,
    source.category,
    customers,
    switches,
    share,
    index
from {{ judged }}
join {{ items }} as source on source.item_id = from_id
join {{ items }} as target on target.item_id = to_id
order by strength desc, from_item, to_item, from_code, to_code
{% if limit %}
limit {{ limit }}
{% endif %}
