-- A reserve's itemsets, after receipts came or went.
select
    item_ids,
    support_count{% for change in changes %} {{ change.sign }} coalesce(change_{{ loop.index }}.found, 0){% endfor %} as support_count
from {{ tree }}
{% for change in changes %}
left join {{ change.counts }} as change_{{ loop.index }} using (itemset_id)
{% endfor %}
where size > 1
