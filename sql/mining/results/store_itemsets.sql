-- Copies the itemsets into the run's tables, with the labels that their items have now.
insert into run_items by name
select
    {{ run_id }} as run_id, named.*, itemset_id, totals.support_count, companion_count, weight,
    list_contains({{ required | literal }}, item_id) as is_required
from {{ found.items }}
join {{ named }} as named using (item_id)
join {{ survey.totals }} as totals using (item_id)
join ({{ weights }}) using (item_id);

insert into run_best_sellers by name
select {{ run_id }} as run_id, item_id, code, name, label, support_count
from ({{ best_sellers }})
join {{ named }} using (item_id);

insert into run_basket_sizes by name
select {{ run_id }} as run_id, size, receipts from {{ survey.size_counts }};

{% if products %}
insert into run_item_products by name
select {{ run_id }} as run_id, item_id, product_id
from {{ products }} semi join {{ found.items }} using (item_id);
{% endif %}

insert into itemsets by name select {{ run_id }} as run_id, * from {{ found.itemsets }};

insert into itemset_items by name
select {{ run_id }} as run_id, members.itemset_id, items.item_id, rest_id
from (
    select itemset_id, item, rest_id from {{ found.members }}
    union all
    select itemset_id, itemset_id, null from {{ found.items }}
) as members
join {{ found.items }} as items on items.itemset_id = members.item
