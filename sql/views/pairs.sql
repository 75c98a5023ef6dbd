{% import "macros/chance.sql" as chance %}
{% import "macros/measures.sql" as measures %}
{% set n, a, b, t = "itemsets.support_count", "a.support_count", "b.support_count", "runs.transaction_count" %}
{% set expected = chance.expected_pair("a", "b") %}
{% set to_beat = chance.to_beat(expected, a ~ " / " ~ t ~ " * " ~ b, "greatest(" ~ a ~ ", " ~ b ~ ")", t) %}
-- In a pair, the itemset that is left without one item is the other item.
select
    itemsets.run_id,
    itemsets.itemset_id,
    a.label as item_a,
    b.label as item_b,
    itemsets.support_count,
    cast({{ measures.support(n, a, b, t) }} as double) as support,
    cast({{ measures.confidence(n, a, b, t) }} as double) as confidence_a_to_b,
    cast({{ measures.confidence(n, b, a, t) }} as double) as confidence_b_to_a,
    cast({{ measures.lift(n, a, b, t) }} as double) as lift,
    {{ chance.verdicts(n, expected, to_beat, "least(" ~ a ~ ", " ~ b ~ ")", "runs", "buyers") }},
    a.item_id as item_a_id,
    b.item_id as item_b_id,
    a.code as code_a,
    b.code as code_b
from itemsets
join itemset_items as members
    on members.run_id = itemsets.run_id and members.itemset_id = itemsets.itemset_id
join run_items as a on a.run_id = members.run_id and a.item_id = members.item_id
join run_items as b on b.run_id = members.run_id and b.itemset_id = members.rest_id
join runs on runs.run_id = itemsets.run_id
left join itemset_buyers as buyers
    on buyers.run_id = itemsets.run_id and buyers.itemset_id = itemsets.itemset_id
where itemsets.size = 2
    and not itemsets.is_helper
    and (lower(a.label) < lower(b.label) or (lower(a.label) = lower(b.label) and a.item_id < b.item_id))
