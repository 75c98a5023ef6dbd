{% import "macros/chance.sql" as chance %}
{% import "macros/results.sql" as results %}
{# For very many rules, it is quicker to go through the whole run than to pick out what they need. #}
{% set is_many = subject.rows > 200000 %}
{% set subsets %}
{% if not is_many %}
with recursive subsets as (
    select itemset_id from {{ subject }} where size > 2
    union
    select rest_id from subsets join itemset_items using (itemset_id) where run_id = {{ run_id }}
)
from subsets
{%- endif %}
{% endset %}
-- Some rules, with what takes other itemsets to know: redundancy, verdicts and score.
with scored as (
    select
        subject.*, scores.* exclude (itemset_id), {{ results.redundancy() }},
        coalesce(effective_customers < {{ chance.fewest_buyers() }} and scores.customers < support_count, false)
            as has_few_buyers,
        has_few_buyers and support_count >= 20 as is_habit,
        antecedent_count - support_count as missed_receipts,
        -- The part of the confidence that neither basket sizes nor the consequent's usual rate explain.
        cast(is_significant as integer) / antecedent_count
            * greatest(support_count - greatest(expected_count, support_count / lift), 0) as added_confidence
    from {{ subject }} as subject
    join ({{ chance.judged(run_id, none if is_many else "select itemset_id from " ~ subject) }}) as scores
        using (itemset_id)
    left join (
        {{ results.best_simpler_confidence(run_id, "select consequent_id from " ~ subject ~ " where size > 2", subsets | trim) }}
    ) as simpler using (itemset_id, consequent_id)
)
select
    *,
    not is_redundant and row_number() over (
        partition by itemset_id order by is_redundant, confidence desc, lift desc, rule_id
    ) = 1 as is_best
from scored
