{% import "macros/measures.sql" as measures %}
{% import "macros/results.sql" as results %}
{% import "macros/statistics.sql" as statistics %}
-- One row per rule or item that changed, or per one of either run.
with
listed as materialized (
    select *, corrected_p_value <= {{ statistics.significance() }} as has_changed
    from {{ rules }}
    join {{ tested }} using (itemset_id)
    where {{ "true" if show_unchanged else "has_changed" }}
{% if inside %}
        and itemset_id in (select itemset_id from {{ members }} where item in ({{ inside }}))
{% endif %}
),
named as materialized (
    from {{ itemsets }} where itemset_id in (select unnest([antecedent_id, consequent_id]) from listed)
),
labels as materialized (
    select named.itemset_id, labels.* exclude (itemset_id)
    from ({{ results.labels(runs.b.run_id, "select id_b from named") }}) as labels
    join named on named.id_b = labels.itemset_id
    union all
    select named.itemset_id, labels.* exclude (itemset_id)
    from ({{ results.labels(runs.a.run_id, "select id_a from named where id_b is null") }}) as labels
    join named on named.id_a = labels.itemset_id
)
select
    antecedent.label as antecedent,
    consequent.label as consequent,
    case
        when not has_changed then 'unchanged'
        when whole.size = 1 then if(is_up, 'rose', 'fell')
        when is_up then if(is_in_a, 'stronger', 'new')
        else if(is_in_b, 'weaker', 'gone')
    end as change,
{% for side, run in runs.items() %}
{% set n, a, c, t = "whole.whole_" ~ side, "lhs.whole_" ~ side, "rhs.whole_" ~ side, run.transaction_count %}
    {{ n }} as support_count_{{ side }},
    if(whole.size > 1, {{ a }}, null) as antecedent_count_{{ side }},
    {{ measures.support(n, a, c, t) }} as support_{{ side }},
    if(whole.size > 1, {{ measures.confidence(n, a, c, t) }}, null) as confidence_{{ side }},
    {{ measures.lift(n, a, c, t) }} as lift_{{ side }},
{% endfor %}
    p_value,
    corrected_p_value,
    if(whole.size > 1, {{ results.rule_key("antecedent", "consequent") }}, null) as rule_key,
    if(whole.size = 1, 'item', 'rule') as kind,
{% for side in runs %}
    whole.count_{{ side }},
    base.count_{{ side }} as base_{{ side }},
    whole.count_{{ side }} / nullif(base.count_{{ side }}, 0) as rate_{{ side }},
{% endfor %}
    if(has_changed, customers, null) as customers,
    row_number() over (
        partition by listed.itemset_id order by lhs.whole_a + lhs.whole_b, antecedent.label
    ) = 1 as is_main,
    antecedent.codes as antecedent_codes,
    consequent.codes as consequent_codes
from listed
join {{ counts }} as whole on whole.itemset_id = listed.itemset_id
join {{ counts }} as lhs on lhs.itemset_id = antecedent_id
join {{ counts }} as base on base.itemset_id = if(consequent_id is null, 0, antecedent_id)
left join {{ counts }} as rhs on rhs.itemset_id = consequent_id
join labels as antecedent on antecedent.itemset_id = antecedent_id
left join labels as consequent on consequent.itemset_id = consequent_id
