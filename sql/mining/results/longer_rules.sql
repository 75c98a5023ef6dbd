{% import "macros/measures.sql" as measures %}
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
    from {{ shorter }} as shorter
    join {{ found.members }} as moved on moved.itemset_id = shorter.antecedent_id
    join (
        select itemset_id, min(item) as item, arg_min(rest_id, item) as rest_id,
            min(sets.support_count) as support_count
        from {{ found.members }}
        join {{ found.itemsets }} as sets using (itemset_id)
        where size = {{ size }}
        group by itemset_id
    ) as grown on grown.rest_id = shorter.consequent_id and grown.item = moved.item
    join {{ found.itemsets }} as antecedent on antecedent.itemset_id = moved.rest_id
    where {{ measures.is_confident("shorter.support_count", "antecedent.support_count", numerator, denominator) }}
    limit {{ most }}
)
