-- One row per itemset and item of it, with the itemset that is left without that item, in new ids.
{% for side, run in runs.items() %}
{{ "union all" if not loop.first }}
select whole.itemset_id, item.itemset_id as item, rest.itemset_id as rest_id
from itemset_items as members
join {{ run.items }} as own using (run_id, item_id)
join {{ itemsets }} as whole on whole.id_{{ side }} = members.itemset_id
join {{ itemsets }} as item on item.id_{{ side }} = own.itemset_id
left join {{ itemsets }} as rest on rest.id_{{ side }} = members.rest_id
{{ "where whole.id_a is null" if not loop.first }}
{% endfor %}
