-- For each basket, the best suggestions among the items that it lacks, with their rank.
with
basket_lines as materialized (select basket_id as receipt_id, unnest(item_ids) as item_id
    from {{ baskets }}),
fitting as (
{% if uses_rules %}
    from ({% with lines = "basket_lines", tree = "tree", least_size = 1 %}{% include "runs/holders.sql" %}{% endwith %})
    union all
{% endif %}
    -- Enough best sellers to fill the list even if the basket has the first of them.
    select cast(-unnest(range(1, {{ count }} + len(item_ids) + 1)) as integer) as itemset_id,
        basket_id as receipt_id
    from {{ baskets }}
),
best as (
    select receipt_id, min(merit, {{ count }}) as merits
    from (
        select receipt_id, item_id, min(merit) as merit
        from fitting
        join suggestions on antecedent_id = itemset_id
        group by receipt_id, item_id
    )
    anti join basket_lines using (receipt_id, item_id)
    group by receipt_id
)
select receipt_id as basket_id, unnest(merits) as merit, generate_subscripts(merits, 1) as rank
from best
