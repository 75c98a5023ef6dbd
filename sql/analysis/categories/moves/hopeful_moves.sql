{% import "macros/chance.sql" as chance %}
{% import "macros/switching.sql" as switching %}
-- The moves that would stand out if each switch were another customer's. No other can pass the real test.
with
lost as (select from_id, sum(switches) as lost from {{ moves }} group by all),
won as (
    select to_id, won, sum(won) over (partition by category_id) as total
    from (select category_id, to_id, sum(switches) as won from {{ moves }} group by all)
),
tested as (
    select
        category_id, from_id, to_id, switches, lost, total,
        lost * won / total as expected,
        {# Rounded, because sums of fractions differ in their last digits from run to run. #}
        round(switches * ln(switches / expected), 6) as strength,
        case when round(switches / expected, 9) >= {{ switching.least_index() }}
            then {{ switching.log_chance("expected", "(squared_weights / switches)") }}
        end as log_chance
    from (
        from {{ moves }}
        where round({{ chance.effective("switches", "squared_weights") }}, 9) >= {{ chance.fewest_buyers() }}
    )
    join lost using (from_id)
    join won using (to_id)
)
{{ switching.passing("tested") }}
