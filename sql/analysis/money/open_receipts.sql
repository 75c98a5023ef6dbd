-- One row per rule: the receipts with its antecedent, and with nothing that stands in for its consequent.
with
served as (
    select distinct transaction_id as receipt_id, group_id
    from transaction_items
    join (select group_id, unnest(products) as item_id from (select distinct group_id, products from {{ rivals }}))
        using (item_id)
    where transaction_id in (select receipt_id from {{ holders }})
),
closed as (
    select rule_id, count(distinct receipt_id) as receipts
    from (
        select rule_id, group_id, receipt_id
        from {{ rules }}
        join {{ rivals }} using (consequent_id)
        join {{ holders }} on itemset_id = antecedent_id
    )
    semi join served using (receipt_id, group_id)
    group by rule_id
)
select rule_id, antecedent_count - coalesce(closed.receipts, support_count) as open_receipts
from {{ rules }}
left join closed using (rule_id)
