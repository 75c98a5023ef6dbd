{% import "macros/measures.sql" as measures %}
-- The itemsets by size, and by how many of their items would alone be a confident antecedent.
select size, sure, count(*)
from (
    select
        count(*) as size,
        count(*) filter (
            where {{ measures.is_confident("members.support_count", "items.support_count", numerator, denominator) }}
        ) as sure
    from {{ found.members }} as members
    join (from {{ found.itemsets }} where size = 1) as items on items.itemset_id = members.item
    where members.itemset_id in (select itemset_id from {{ found.itemsets }} where not is_helper)
    group by members.itemset_id
)
group by size, sure
