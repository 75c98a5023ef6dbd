{% import "macros/chance.sql" as chance %}
{% import "macros/current.sql" as current %}
{% import "macros/results.sql" as results %}
-- Each significant pair of products, once from each side.
with
products as materialized (
    select run_id, item_id, itemset_id, code, label, {{ results.fingerprint("run_items") }} as fingerprint
    from run_items
    anti join ({{ current.non_products() }}) using (run_id, item_id)
    where run_id in ({{ current.run_ids() }})
    group by run_id, item_id, itemset_id, code, label
),
directed as (
    select *,
        unnest([item_a_id, item_b_id]) as own_id,
        unnest([item_b_id, item_a_id]) as other_id,
        unnest([confidence_a_to_b, confidence_b_to_a]) as confidence
    from current_pairs
    where is_significant
)
select
    run_name,
    directed.run_id,
    own.code as product_code,
    own.label as product,
    other.code as partner_code,
    other.label as partner,
    support_count,
    customers,
    confidence,
    lift,
    adjusted_lift,
    cast({{ chance.score("support_count", "expected_count") }} as double) as score,
    {{ results.rule_key("own", "other") }} as rule_key,
    directed.itemset_id,
    own.itemset_id as antecedent_id,
    other.itemset_id as consequent_id
from directed
join products as own on own.run_id = directed.run_id and own.item_id = own_id
join products as other on other.run_id = directed.run_id and other.item_id = other_id
