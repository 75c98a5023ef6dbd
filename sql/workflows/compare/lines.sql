{% import "macros/text.sql" as text %}
-- One row per item of either run on a receipt. A category means what it meant to the receipt's run,
-- or, if it was not frequent there, what the catalog says.
with products as (
{% for side, other in [["a", "b"], ["b", "a"]] %}
    {{ "union all" if not loop.first }}
    select '{{ side }}' as side, sets.itemset_id as item_id, product_id
    from {{ itemsets }} as sets
    join {{ runs[side].items }} as own on own.itemset_id = sets.id_{{ side }}
    join {{ runs[side].products }} as products on products.item_id = own.item_id
    union all
    select '{{ side }}', sets.itemset_id, coalesce(catalog.item_id, products.product_id)
    from {{ itemsets }} as sets
    join {{ runs[other].items }} as own on own.itemset_id = sets.id_{{ other }}
    left join {{ runs[other].products }} as products on products.item_id = own.item_id and own.level is null
    left join item_categories as catalog
        on catalog.level = own.level and {{ text.match_key("catalog.category") }} = own.match_key
    where sets.id_{{ side }} is null
{% endfor %}
)
select {{ "distinct " if runs.a.is_grouped or runs.b.is_grouped }}transaction_id as receipt_id, products.item_id
from transaction_items as purchases
join {{ receipts }} as receipts using (transaction_id)
join products on products.product_id = purchases.item_id and products.side = receipts.side
