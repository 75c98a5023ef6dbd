{% import "macros/chance.sql" as chance %}
{% import "macros/current.sql" as current %}
{% import "macros/names.sql" as names %}
{% import "macros/results.sql" as results %}
{% set items = "(from run_items where run_id = named.run_id)" %}
-- The most confident rule of each significant itemset of products, ranked as for the findings.
with
named as ({{ current.run_ids() }}),
significant as materialized (
    select named.run_id, itemset_id, score, adjusted_lift, customers
    from named, lateral ({{ chance.judged("named.run_id") }})
    where is_significant
),
held as materialized (
    select run_id, members.itemset_id, item_id, level
    from itemset_items as members
    semi join significant using (run_id, itemset_id)
    join run_items using (run_id, item_id)
),
ranges as (
    select named.run_id, ranges.* from named, lateral ({% include "receipts/ranges.sql" %}) as ranges
),
couples as (
    select run_id, itemset_id, low.item_id as low_id, high.item_id as high_id
    from held as low
    join held as high using (run_id, itemset_id)
    where low.item_id < high.item_id
),
twins as (
    select met.*
    from (select distinct run_id, low_id, high_id from couples) as met
    join ranges as a on a.run_id = met.run_id and a.item_id = low_id
    join ranges as b on b.run_id = met.run_id and b.item_id = high_id
    where {{ names.same_range("a", "b") }}
),
eligible as (
    select run_id, itemset_id, count(*) as size
    from held
    join runs using (run_id)
    left join (select *, true as is_no_product from ({{ current.non_products() }})) using (run_id, item_id)
    group by run_id, itemset_id
    having count(is_no_product) = 0
        -- Under --in, what lies outside the category was mined at another level.
        and bool_or(held.level is not distinct from runs.level or not contains(options, '"within": "'))
),
best as materialized (
    select *, coalesce(has_twins, false) as is_within_range
    from (
        from rules
        semi join significant using (run_id, itemset_id)
        qualify row_number() over (partition by run_id, itemset_id order by confidence desc, lift desc, rule_id) = 1
    )
    join significant using (run_id, itemset_id)
    join eligible using (run_id, itemset_id)
    left join (
        select distinct run_id, itemset_id, true as has_twins
        from couples semi join twins using (run_id, low_id, high_id)
    ) using (run_id, itemset_id)
),
sides as materialized (
    {{ current.sides("(select run_id, unnest([antecedent_id, consequent_id]) as itemset_id from best)") }}
)
select
    runs.name as run_name,
    best.run_id,
    cast(row_number() over (
        partition by best.run_id order by score desc, size, if_side.labels, then_side.labels
    ) as integer) as place,
    is_within_range,
    cast(array_to_string(if_side.labels, ' + ') as varchar) as antecedent,
    cast(array_to_string(then_side.labels, ' + ') as varchar) as consequent,
    support_count,
    customers,
    confidence,
    lift,
    adjusted_lift,
    score,
    cast(array_to_string(if_side.codes, ' + ') as varchar) as antecedent_codes,
    cast(array_to_string(then_side.codes, ' + ') as varchar) as consequent_codes,
    {{ results.rule_key("if_side", "then_side") }} as rule_key,
    rule_id,
    best.itemset_id,
    antecedent_id,
    consequent_id
from best
join runs on runs.run_id = best.run_id
join sides as if_side on if_side.run_id = best.run_id and if_side.itemset_id = antecedent_id
join sides as then_side on then_side.run_id = best.run_id and then_side.itemset_id = consequent_id
