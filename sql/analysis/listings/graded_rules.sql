{% import "macros/chance.sql" as chance %}
{% import "macros/results.sql" as results %}
-- Some rules, with what takes other itemsets to know: redundancy, verdicts and score.
with scored as (
    select
        subject.*, scores.* exclude (itemset_id), {{ results.redundancy() }},
        antecedent_count - support_count as missed_receipts,
        -- The part of the confidence that neither basket sizes nor the consequent's usual rate explain.
        cast(is_significant as integer) / antecedent_count
            * greatest(support_count - greatest(expected_count, support_count / lift), 0) as added_confidence
    from {{ subject }} as subject
    join ({{ chance.judged(run_id, "select itemset_id from " ~ subject) }}) as scores
        using (itemset_id)
    left join (
        {{ results.best_simpler_confidence(run_id, "from " ~ subject ~ " where size > 2") }}
    ) as simpler using (itemset_id, antecedent_id)
)
select
    *,
    not is_redundant and row_number() over (
        partition by itemset_id order by is_redundant, confidence desc, lift desc, rule_id
    ) = 1 as is_best
from scored
