{% import "macros/results.sql" as results %}
-- One row per rule with one item after the arrow, then one per best seller, in order of `merit`.
select
    row_number() over (order by confidence desc, size, support_count desc, rule_id, item_id)::integer
        as merit,
    *
from (
    select
        antecedent_id, consequent.item_id, consequent.code, consequent.name, rule_id,
        labels.label as antecedent, antecedent.size, rules.support_count, confidence, lift
    from rules
    join itemsets as antecedent
        on antecedent.run_id = rules.run_id and antecedent.itemset_id = antecedent_id
    join ({{ results.labels(run_id, "select itemset_id from tree") }}) as labels
        on labels.itemset_id = antecedent_id
    join run_items as consequent
        on consequent.run_id = rules.run_id and consequent.itemset_id = consequent_id
    where rules.run_id = {{ run_id }}
    union all by name
    -- A best seller is filed under minus its place, which no itemset has.
    select
        -row_number() over (order by support_count desc, item_id)::integer as antecedent_id,
        item_id, code, name, support_count
    from run_best_sellers
    where run_id = {{ run_id }}
)
order by merit
