{% import "macros/text.sql" as text %}
-- One row per consequent and group of products that would stand in for it: its items' categories.
-- An item that has none, or that is one, is a group of its own. Where a whole consequent is such an
-- item, the stored counts say enough, and it is left out.
with
shelved as materialized (
    select item_id as product_id, {{ text.match_key("category") }} as category
    from item_categories
    where level = {{ level | literal }}
),
sides as materialized (
    select members.itemset_id as consequent_id, own.item_id, shelved.category
    from itemset_items as members
    join {{ run.items }} as own using (run_id, item_id)
    join {{ run.products }} as products on products.item_id = own.item_id
    left join shelved on shelved.product_id = products.product_id and own.level is null
    where members.itemset_id in (select consequent_id from {{ rules }})
    group by members.itemset_id, own.item_id, shelved.category
    qualify count(*) over (partition by members.itemset_id) > 1 or shelved.category is not null
),
groups as (
    select 'category ' || category as group_key, list(product_id) as products from shelved group by category
    union all
    select 'item ' || item_id, list(product_id) from {{ run.products }} semi join sides using (item_id)
    group by item_id
)
select distinct consequent_id, group_id, products
from sides
join (select *, row_number() over () as group_id from groups)
    on group_key = coalesce('category ' || category, 'item ' || item_id)
