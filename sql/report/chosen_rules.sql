{% import "macros/chance.sql" as chance %}
-- The ids of the rules that the page holds: the findings, then the others by their itemset's score.
-- Where not all fit, an itemset brings only its most confident few.
with
scores as ({{ chance.judged(run_id, "select distinct itemset_id from rules where run_id = " ~ run_id) }}),
best as (select itemset_id, score from scores order by score desc, itemset_id limit {{ count }}),
ranked as (
    select
        rule_id, itemset_id, score,
        list_contains({{ findings | literal }}, rule_id) as is_finding,
        row_number() over (
            partition by itemset_id order by confidence desc, lift desc, rule_id
        ) as place
    from rules
    left join best using (itemset_id)
    where run_id = {{ run_id }} and (score is not null or is_finding)
),
chosen as (
    from ranked
    order by is_finding desc, place > {{ per_itemset }}, score desc, itemset_id, place
    limit {{ count }}
)
select rule_id from chosen order by score desc nulls last, itemset_id, place
