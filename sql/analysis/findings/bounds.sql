{% import "macros/chance.sql" as chance %}
{% import "macros/names.sql" as names %}
{% set run_id = run.run_id %}
{% set with_rules %}
select itemset_id from rules where run_id = {{ run_id }}
{% endset %}
-- One row per itemset of products that has a rule and could be significant, with the most that it
-- could score (its very score if `is_exact`), and whether two of its items are of one range.
with
hopeful as materialized (
    select itemset_id, score, adjusted_lift, customers, is_significant
    from ({{ chance.judged(run_id, with_rules, is_exact) }})
    where is_significant
),
held as materialized (
    select itemset_id, item_id from itemset_items
    where run_id = {{ run_id }} and itemset_id in (select itemset_id from hopeful)
),
ranges as materialized (from ({{ ranges }}) where item_id in (select item_id from held)),
twins as materialized (
    select a.item_id as low_id, b.item_id as high_id
    from (
        select min(item_id) as low_id, max(item_id) as high_id
        from itemset_items
        where run_id = {{ run_id }}
            and itemset_id in (select itemset_id from itemsets where run_id = {{ run_id }} and size = 2)
        group by itemset_id
    )
    join ranges as a on a.item_id = low_id
    join ranges as b on b.item_id = high_id
    where {{ names.same_range("a", "b") }}
)
select
    *,
    itemset_id in (
        select low.itemset_id
        from (from held where item_id in (select low_id from twins)) as low
        join (from held where item_id in (select high_id from twins)) as high using (itemset_id)
        where (low.item_id, high.item_id) in (select (low_id, high_id) from twins)
    ) as is_within_range
from hopeful
where itemset_id not in (select itemset_id from held semi join ({{ non_products }}) using (item_id))
{% if inside %}
    and itemset_id in (select itemset_id from held where item_id in (select unnest({{ inside | literal }})))
{% endif %}
