{% import "macros/results.sql" as results %}
-- The rules in `subject`, with what takes other rules to know: redundancy and score.
with scored as (
    select subject.*, expected_count, score, {{ results.redundancy() }}
    from {{ subject }} as subject
    join ({{ results.scores(run_id, "select itemset_id from " ~ subject) }}) as scores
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
