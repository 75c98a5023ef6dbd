{# The lines of the receipts that were loaded into a catalog of their own. #}
(
    select transaction_id as basket_id, regexp_replace(receipt, '^[0-9a-f]{12}:', '') as basket,
        code, match_key
    from {{ catalog }}.transaction_items
    join {{ catalog }}.transactions using (transaction_id)
    join {{ catalog }}.items using (item_id)
)
