-- The rules whose two sides share no category at a level, and whose items all have one.
with categories as (
    select item_id, lower(min(category)) as category
    from (
{% if run.is_grouped %}
        select products.item_id, items.match_key
        from run_item_products as products
        join items on items.item_id = products.product_id
        where run_id = {{ run.run_id }}
{% else %}
        select item_id, match_key from run_items where run_id = {{ run.run_id }}
{% endif %}
    )
    join catalog_categories using (match_key)
    where level = {{ level | literal }}
    group by item_id
    having count(distinct lower(category)) = 1
),
sides as materialized (
    select itemset_id, list(category) as categories
    from itemset_items
    left join categories using (item_id)
    where run_id = {{ run.run_id }}
    group by itemset_id
    having count(category) = count(*)
)
select rule_id
from rules
join sides as antecedent on antecedent.itemset_id = antecedent_id
join sides as consequent on consequent.itemset_id = consequent_id
where run_id = {{ run.run_id }} and not list_has_any(antecedent.categories, consequent.categories)
