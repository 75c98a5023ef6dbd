-- One row per frequent itemset.
select {{ "new_id as " if new_ids }}itemset_id, size, support_count, false as is_helper
from (
    select itemset_id, 1 as size, support_count from {{ items }}
{% for level in levels %}
    union all
    select itemset_id, {{ level.size }}, support_count from {{ level.table }}
{% endfor %}
)
{% if new_ids %}
join {{ new_ids }} on old_id = itemset_id
{% endif %}
