-- One row per itemset of two or more items that a search found, with its items in a reserve's order.
-- That never changes, so the list is the itemset's key.
select
    list_transform(list_sort(list(struct_pack(rarity, item_id))), lambda one: one.item_id) as item_ids,
    any_value(members.support_count) as support_count
from (
    select 0 as itemset_id, cast(0 as bigint) as support_count, 0 as number where false
{% for level in levels[1:] %}
    union all
    select itemset_id, support_count, unnest([item_{{ range(1, level.size + 1) | join(", item_") }}]) from {{ level }}
{% endfor %}
) as members
join (
    select itemset_id as number, item_id, coalesce(-place, -2147483647) as rarity
    from {{ levels[0] }} join {{ items }} using (item_id)
) using (number)
group by members.itemset_id
