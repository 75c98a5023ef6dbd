{% import "macros/measures.sql" as measures %}
{% import "macros/results.sql" as results %}
{% set n, a, c, t = "whole.support_count", "if_side.support_count", "then_side.support_count", "runs.transaction_count" %}
-- The counts come from each version's itemsets, not its rules, so that the trend does not break
-- off where a rule was under the least confidence. An itemset's fingerprint is the same in any run.
with
followed as (
    select run_name, run_id, rule_key, antecedent, consequent, itemset_id, antecedent_id, consequent_id,
        cast(row_number() over (partition by run_id order by min(place), max(score) desc, max(confidence) desc, rule_key)
            as integer) as place
    from (
        select run_name, run_id, rule_key, antecedent, consequent, itemset_id, antecedent_id, consequent_id,
            score, confidence, place
        from current_findings
        union all
        select run_name, run_id, rule_key, product, partner, itemset_id, antecedent_id, consequent_id,
            score, confidence, null
        from current_partners
    )
    group by run_name, run_id, rule_key, antecedent, consequent, itemset_id, antecedent_id, consequent_id
),
counts as materialized (
    select run_id, itemset_id, fingerprint, support_count
    from (
        select run_id, members.itemset_id, {{ results.fingerprint("run_items") }} as fingerprint
        from itemset_items as members
        join run_items using (run_id, item_id)
        where run_id in (select run_id from runs where series is not null)
        group by run_id, members.itemset_id
    )
    join itemsets using (run_id, itemset_id)
),
keyed as (
    select followed.*, whole.fingerprint as whole_key, if_side.fingerprint as if_key, then_side.fingerprint as then_key
    from followed
    join counts as whole on whole.run_id = followed.run_id and whole.itemset_id = followed.itemset_id
    join counts as if_side on if_side.run_id = followed.run_id and if_side.itemset_id = antecedent_id
    join counts as then_side on then_side.run_id = followed.run_id and then_side.itemset_id = consequent_id
)
select
    run_name,
    rule_key,
    place,
    antecedent,
    consequent,
    runs.run_id,
    runs.version,
    runs.mined_at,
    runs.scope,
    runs.transaction_count,
    runs.min_count,
    {{ a }} as antecedent_count,
    {{ n }} as support_count,
{% for name in ["confidence", "confidence_low", "confidence_high", "lift"] %}
    cast(case when {{ n }} is not null then {{ measures[name](n, a, c, t) }} end as double) as {{ name }},
{% endfor %}
    cast({{ measures.support(c, a, c, t) }} as double) as consequent_support
from keyed
join runs on lower(runs.series) = lower(run_name)
left join counts as whole on whole.run_id = runs.run_id and whole.fingerprint = whole_key
left join counts as if_side on if_side.run_id = runs.run_id and if_side.fingerprint = if_key
left join counts as then_side on then_side.run_id = runs.run_id and then_side.fingerprint = then_key
