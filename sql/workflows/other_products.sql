{% import "macros/text.sql" as text %}
{# One run's categories on another's receipts: as the other run grouped them, or else as the catalog does. #}
(
    select own.item_id, product_id
    from run_items as own
    join (
        select match_key, product_id
        from run_item_products join run_items using (run_id, item_id)
        where run_id = {{ other_id }}
        union all
        select {{ text.match_key("category") }} as category_key, item_id
        from item_categories
        where level = {{ level | literal }}
            and category_key not in (select match_key from run_items where run_id = {{ other_id }})
    ) using (match_key)
    where own.run_id = {{ run_id }}
)
