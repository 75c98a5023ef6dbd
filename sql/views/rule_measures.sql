{% import "macros/statistics.sql" as statistics %}
{% set z = "cast(1.959963984540054 as double)" %}
{% set counts %}
select
    rules.*,
    antecedent.size + consequent.size as size,
    antecedent.support_count as antecedent_count,
    consequent.support_count as consequent_count,
    runs.transaction_count,
    runs.rules_tested
from rules
join itemsets as antecedent
    on antecedent.run_id = rules.run_id and antecedent.itemset_id = rules.antecedent_id
join itemsets as consequent
    on consequent.run_id = rules.run_id and consequent.itemset_id = rules.consequent_id
join runs on runs.run_id = rules.run_id
{% endset %}
-- n receipts hold both sides, a the antecedent and c the consequent, out of t.
with tested as (
    {{ statistics.with_fisher(counts, "support_count", "antecedent_count", "consequent_count", "transaction_count") }}
),
cells as (
    select
        *,
        cast(support_count as double) as n,
        cast(antecedent_count as double) as a,
        cast(consequent_count as double) as c,
        cast(transaction_count as double) as t,
        n * t - a * c as excess,
        excess / nullif(sqrt(a * c * (t - a) * (t - c)), 0) as correlation,
        {{ z }} as z,
        (n + z * z / 2) / (a + z * z) as wilson_centre,
        z * sqrt(n * (a - n) / a + z * z / 4) / (a + z * z) as wilson_margin,
        z * sqrt(greatest(1 / n - 1 / a - 1 / c + 2 * n / (a * c) - 1 / t, 0)) as log_lift_margin
    from tested
)
select
    run_id, rule_id, itemset_id, antecedent_id, consequent_id,
    cast(size as integer) as size,
    support_count, antecedent_count, consequent_count, support, confidence, lift,
    cast(a / t as double) as coverage,
    cast(n / c as double) as reverse_confidence,
    cast(excess / (t * t) as double) as leverage,
    cast(a * (t - c) / nullif(t * (a - n), 0) as double) as conviction,
    cast(excess / nullif(greatest(n * (t - a), a * (c - n)), 0) as double) as zhangs_metric,
    cast(n / (a + c - n) as double) as jaccard,
    cast(n / sqrt(a * c) as double) as cosine,
    cast((n / a + n / c) / 2 as double) as kulczynski,
    cast(abs(a - c) / (a + c - n) as double) as imbalance,
    cast(excess / nullif(a * (t - c), 0) as double) as certainty,
    cast(n * (t - a - c + n) / nullif((a - n) * (c - n), 0) as double) as odds_ratio,
    cast(correlation as double) as phi,
    cast(t * correlation * correlation as double) as chi_squared,
    cast(wilson_centre - wilson_margin as double) as confidence_low,
    cast(case when n = a then 1 else wilson_centre + wilson_margin end as double) as confidence_high,
    cast(lift * exp(-log_lift_margin) as double) as lift_low,
    cast(lift * exp(log_lift_margin) as double) as lift_high,
    p_value,
    {{ statistics.corrected("p_value", "rules_tested") }} as corrected_p_value
from cells
