{% import "macros/chance.sql" as chance %}
{% import "macros/statistics.sql" as statistics %}
{% set least_ratio = 1.5 %}
-- The switches that chance does not explain; docs/categories.md has the reasons.
-- A switch has two counts to beat: what the two items' totals of switches give, and what a leaver
-- would give who picked among the other items by their shares of trips.
with
lost as (select from_id, sum(switches) as lost from {{ moves }} group by from_id),
won as materialized (
    select to_id, won, sum(won) over (partition by category_id) as total
    from (select category_id, to_id, sum(switches) as won from {{ moves }} group by all)
),
sold as materialized (
    select item_id, trips, sum(trips) over (partition by category_id) - trips as other_trips
    from (
        select category_id, item_id, sum(weight) as trips
        from (select category_id, unnest(items) as item_id, 1 / len(items) as weight from {{ trips }})
        group by all
    )
),
expected as (
    select
        moves.*, lost, total,
        lost * won / total as expected,
        greatest(expected, lost * target.trips / source.other_trips) as to_beat,
        -- A customer who goes back and forth is one witness, not many.
        round({{ chance.effective("switches", "squared") }}, 9) as witnesses,
        greatest(witnesses * lost / switches, witnesses) as leavers
    from {{ moves }} as moves
    join lost using (from_id)
    join won using (to_id)
    join sold as source on source.item_id = from_id
    join sold as target on target.item_id = to_id
    where customers >= {{ chance.fewest_buyers() }}
),
-- Each pair gets the part of the category's allowance for error that it has of the expected switches.
tested as (
    select *,
        case when witnesses >= {{ chance.fewest_buyers() }} and round(switches / to_beat, 9) >= {{ least_ratio }}
            then {{ statistics.log_binomial_tail("witnesses", "leavers", "(to_beat / lost)") }} + ln(total / expected)
        end as log_chance
    from expected
),
-- Benjamini and Hochberg's step: the more switches stand out, the less each has to.
ranked as (
    select *, count(*) over (partition by category_id order by log_chance) as place
    from tested
    where log_chance is not null
)
select from_id, to_id, customers, switches, switches / lost as share, switches / expected as index,
    {# Rounded, because sums of fractions differ in their last digits from run to run. #}
    round(switches * ln(switches / expected), 6) as strength
from ranked
qualify place <= max(place) filter (where log_chance < ln({{ statistics.significance() }} * place))
    over (partition by category_id)
