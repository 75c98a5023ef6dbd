-- Copies the itemsets into the run's tables, with the labels that their items have now.
insert into run_items
select
    {{ run_id }}, item_id, code, name, match_key, itemset_id, level_1.support_count, companion_count,
    list_contains({{ required | literal }}, item_id)
from level_1
join (select distinct item_id, code, name, match_key from vocabulary) using (item_id)
where level_1.support_count >= {{ min_count }};

insert into run_best_sellers
select distinct {{ run_id }}, item_id, code, name, receipts
from best_sellers join vocabulary using (item_id);

insert into run_basket_sizes select {{ run_id }}, size, receipts from size_counts;

{% if level %}
insert into run_item_products
select {{ run_id }}, item_id, product_id from products semi join level_1 using (item_id);
{% endif %}

insert into itemsets select {{ run_id }}, itemset_id, size, support_count, is_helper
from found_itemsets;

insert into itemset_items
select {{ run_id }}, members.itemset_id, level_1.item_id, rest_id
from (
    select itemset_id, item, rest_id from found_members
    union all
    select itemset_id, itemset_id, null from level_1 where support_count >= {{ min_count }}
) as members
join level_1 on level_1.itemset_id = members.item
