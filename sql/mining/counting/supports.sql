-- One row per wanted item and per itemset of the family, with its count.
select itemset_id, coalesce(counts.support_count, 0) as support_count
from {{ items }}
left join {{ counts[0] }} as counts using (itemset_id)
{% if counts[1:] %}
union all
select itemset_id, coalesce(support_count, 0)
from {{ family }}
left join (
{% for table in counts[1:] %}
    {{ "union all " if not loop.first }}select prefix_id, sibling_id, support_count from {{ table }}
{% endfor %}
) using (prefix_id, sibling_id)
{% endif %}
