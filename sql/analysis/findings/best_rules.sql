{% import "macros/chance.sql" as chance %}
-- The most confident rule of each significant itemset in a pool, best first.
with significant as materialized (
    select rule_id, score, support_count, confidence, lift, adjusted_lift, customers, is_within_range,
        unnest([antecedent_id, consequent_id]) as side_id, unnest([true, false]) as is_antecedent
    from (
        from rules
        where run_id = {{ run_id }} and itemset_id in (select itemset_id from {{ pool }})
        qualify row_number() over (partition by itemset_id order by confidence desc, lift desc, rule_id) = 1
    )
{% if is_exact %}
    join {{ pool }} using (itemset_id)
{% else %}
    join ({{ chance.judged(run_id, "select itemset_id from " ~ pool) }}) using (itemset_id)
    join (select itemset_id, is_within_range from {{ pool }}) using (itemset_id)
{% endif %}
    where is_significant
)
select
    rule_id, score, significant.support_count, confidence, lift,
    -- An item that the run was mined --with is in every finding.
    list_sort(list_distinct(list(case when not is_required then item_id end))) as item_ids,
    list(label order by lower(label)) filter (where is_antecedent) as antecedent,
    list(label order by lower(label)) filter (where not is_antecedent) as consequent,
    adjusted_lift, customers, is_within_range
from itemset_items as members
join significant on members.itemset_id = side_id
join run_items using (run_id, item_id)
where run_id = {{ run_id }}
group by all
order by score desc, len(item_ids), antecedent, consequent
