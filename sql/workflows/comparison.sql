{% import "macros/statistics.sql" as statistics %}
{% set counts = ["support_count", "antecedent_count", "consequent_count"] %}
{# The shared receipts stay with the smaller run, so that the two groups tested are apart. #}
{% set larger = "a" if receipts.a >= receipts.b else "b" %}
{% macro apart(count, side) %}({{ count }}_{{ side }}{{ " - " ~ count ~ "_shared" if side == larger }}){% endmacro %}
{% macro two_groups(source, trials) %}
select
    *,
    {{ apart("support_count", "a") }} as hits_a, {{ apart("support_count", "b") }} as hits_b,
    {{ apart(trials, "a") }} as trials_a, {{ apart(trials, "b") }} as trials_b,
    cast(hits_a as hugeint) * trials_b > cast(hits_b as hugeint) * trials_a as is_a_higher,
    case when is_a_higher then hits_a else hits_b end as hits,
    case when is_a_higher then trials_a else trials_b end as trials,
    hits_a + hits_b as all_hits,
    greatest(trials_a + trials_b, 1) as all_trials
from {{ source }}
{% endmacro %}
{% macro tested(trials) %}
select rule_key, least(2 * p_value, 1) as p_value
from ({{ statistics.with_fisher(two_groups("both_sides", trials), "hits", "trials", "all_hits", "all_trials") }})
{% endmacro %}
-- One row per rule of either run, counted on both, with Fisher's test of the difference.
with both_sides as materialized (
    select
        rule_key,
        coalesce(a.antecedent, b.antecedent) as antecedent,
        coalesce(a.consequent, b.consequent) as consequent,
        a.rule_key is not null as is_in_a,
        b.rule_key is not null as is_in_b,
{% for count in counts %}
        coalesce(a.{{ count }}, elsewhere.{{ count }}) as {{ count }}_a,
        coalesce(b.{{ count }}, elsewhere.{{ count }}) as {{ count }}_b,
        coalesce(shared.{{ count }}, 0) as {{ count }}_shared,
{% endfor %}
{% for side, count in receipts.items() %}
        cast({{ count }} as bigint) as receipts_{{ side }},
{% endfor %}
    from rules_a as a
    full join rules_b as b using (rule_key)
    left join counted_elsewhere as elsewhere using (rule_key)
    left join counted_shared as shared using (rule_key)
),
judged as (
    select
        both_sides.*,
{% for side in ["a", "b"] %}
        support_count_{{ side }} / nullif(antecedent_count_{{ side }}, 0) as confidence_{{ side }},
{% endfor %}
        -- A rule can also come or go with the sales of its items, so there support counts too.
        case when is_in_a and is_in_b then by_confidence.p_value
            else least(2 * least(by_confidence.p_value, by_support.p_value), 1)
        end as p_value
    from both_sides
    join ({{ tested("antecedent_count") }}) as by_confidence using (rule_key)
    join ({{ tested("receipts") }}) as by_support using (rule_key)
)
select
    antecedent,
    consequent,
    case
        when {{ statistics.corrected("p_value", tests) }} > {{ significance }} then 'unchanged'
        when not is_in_a then 'new'
        when not is_in_b then 'gone'
        when confidence_b > confidence_a then 'stronger'
        else 'weaker'
    end as change,
{% for side in ["a", "b"] %}
    support_count_{{ side }},
    antecedent_count_{{ side }},
    support_count_{{ side }} / receipts_{{ side }} as support_{{ side }},
    confidence_{{ side }},
    confidence_{{ side }} * receipts_{{ side }}
        / nullif(consequent_count_{{ side }}, 0) as lift_{{ side }},
{% endfor %}
    p_value,
    {{ statistics.corrected("p_value", tests) }} as corrected_p_value,
    rule_key
from judged
