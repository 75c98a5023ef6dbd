-- The new count of every itemset in `family`.
select itemset_id, coalesce(counts.support_count, 0) as support_count
from family
left join (
{% for size in sizes %}
    {{ "union all " if not loop.first }}select {{ size }} as size, * from counts_{{ size }}
{% else %}
    select 0 as size, 0 as prefix_id, 0 as sibling_id, cast(0 as bigint) as support_count where false
{% endfor %}
) as counts using (size, prefix_id, sibling_id)
