{% import "macros/rules.sql" as rules %}
-- Rules with {{ size }} items after the arrow. Moving an item across can only lower confidence, so each
-- grows from a kept rule: the one that lacks its consequent's most bought item.
select
    cast({{ last_id }} + row_number() over (order by itemset_id, consequent_id) as integer) as rule_id,
    *
from (
    select
        shorter.itemset_id,
        moved.rest_id as antecedent_id,
        grown.itemset_id as consequent_id,
        shorter.support_count,
        antecedent.support_count as antecedent_count,
        grown.support_count as consequent_count
    from rules_{{ size - 1 }} as shorter
    join found_members as moved on moved.itemset_id = shorter.antecedent_id
    join (
        select itemset_id, min(item) as item, arg_min(rest_id, item) as rest_id,
            min(found_itemsets.support_count) as support_count
        from found_members
        join found_itemsets using (itemset_id)
        where size = {{ size }}
        group by itemset_id
    ) as grown on grown.rest_id = shorter.consequent_id and grown.item = moved.item
    join found_itemsets as antecedent on antecedent.itemset_id = moved.rest_id
    where {{ rules.is_confident("shorter.support_count", "antecedent.support_count", confidence) }}
    limit {{ most }}
)
