{% import "macros/results.sql" as results %}
-- One row per rule with one item after the arrow, filed under its antecedent's rarest item.
-- `mask` is a quick first test of whether a basket holds the antecedent.
with antecedents as (
    select
        members.itemset_id as antecedent_id,
        arg_max(item_id, run_items.itemset_id) as rarest_id,
        list(item_id) as item_ids,
        bit_or(cast(1 as bigint) << (item_id % 63)) as mask
    from itemset_items as members
    join run_items using (run_id, item_id)
    where run_id = {{ run_id }} and members.itemset_id in (select antecedent_id from rules where run_id = {{ run_id }})
    group by members.itemset_id
)
select
    rarest_id, item_ids, mask, consequent.item_id, consequent.code, consequent.name,
    rule_id, labels.label as antecedent, rules.support_count, confidence, lift,
    cast(row_number() over (order by confidence desc, len(item_ids), rules.support_count desc, rule_id) as integer) as merit
from rules
join antecedents using (antecedent_id)
join ({{ results.labels(run_id, "select antecedent_id from antecedents") }}) as labels on labels.itemset_id = antecedent_id
join run_items as consequent on consequent.run_id = rules.run_id and consequent.itemset_id = consequent_id
where rules.run_id = {{ run_id }}
union all by name
-- The best sellers come after every rule, and fit any basket.
select
    0 as rarest_id, cast([] as integer[]) as item_ids, 0 as mask, item_id, code, name, support_count,
    cast(1000000000 + row_number() over (order by support_count desc, item_id) as integer) as merit
from run_best_sellers
where run_id = {{ run_id }}
order by rarest_id
