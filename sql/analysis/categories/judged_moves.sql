{% import "macros/chance.sql" as chance %}
{% import "macros/statistics.sql" as statistics %}
{% set least_index = 1.5 %}
{# Stricter than elsewhere, because each of a shop's many categories gets one. #}
{% set allowance = 0.01 %}
-- The switches that chance does not explain; docs/categories.md has the reasons.
-- A switch has two counts to beat: what the two items' totals of switches give, and what leavers
-- would give if their next trip were any trip to the category.
with
lost as (select from_id, sum(switches) as lost, sum(crossed) as lost_squared from {{ moves }} group by all),
won as materialized (
    select to_id, won, sum(won) over (partition by category_id) as total
    from (select category_id, to_id, sum(switches) as won from {{ moves }} group by all)
),
sold as materialized (
    select item_id, trips, pull, sum(pull) over (partition by category_id) - pull as other_pull
    from (
        select category_id, item_id, count(*) as trips, sum(weight) as pull
        from (select category_id, unnest(items) as item_id, 1 / len(items) as weight from {{ trips }})
        group by all
    )
),
-- An item draws fewer of another's leavers the more often the two share a trip.
shared as materialized (
    select from_id, to_id,
        target.pull - (target.pull - both_pull) * (1 - both_trips / source.trips) as less_pull
    from (
        select from_id, to_id, count(*) as both_trips, sum(weight) as both_pull
        from (
            select from_id, unnest(items) as to_id, 1 / len(items) as weight
            from (
                select items, unnest(items) as from_id from {{ trips }}
                where len(items) between 2 and {{ largest_trip }}
            )
        )
        where from_id <> to_id
        group by all
    )
    join sold as source on source.item_id = from_id
    join sold as target on target.item_id = to_id
),
expected as (
    select
        moves.*, lost, total,
        lost * won / total as expected,
        greatest(
            expected,
            lost * (target.pull - coalesce(less_pull, 0)) / (source.other_pull - coalesce(all_less_pull, 0))
        ) as to_beat,
        round({{ chance.effective("switches", "squared") }}, 9) as effective,
        switches / lost as share,
        -- Switches count for less the more customers differ in where they go: at worst, all of one
        -- customer's are a single witness.
        least(squared / switches, greatest(
            1,
            (squared - 2 * share * crossed + share * share * lost_squared) / greatest(switches * (1 - share), 1e-6)
        )) as scatter,
        switches / scatter as witnesses,
        greatest(lost / scatter, witnesses) as leavers
    from {{ moves }} as moves
    join lost using (from_id)
    join won using (to_id)
    left join shared using (from_id, to_id)
    left join (select from_id, sum(less_pull) as all_less_pull from shared group by all) using (from_id)
    join sold as source on source.item_id = from_id
    join sold as target on target.item_id = to_id
    where customers >= {{ chance.fewest_buyers() }}
),
-- Each pair gets the part of the category's allowance for error that it has of the expected switches.
tested as (
    select *,
        case when effective >= {{ chance.fewest_buyers() }} and round(switches / expected, 9) >= {{ least_index }}
            and round(switches / to_beat, 9) > 1
            then {{ statistics.log_binomial_tail("witnesses", "leavers", "(to_beat / lost)") }} + ln(total / expected)
        end as log_chance
    from expected
),
-- Benjamini and Hochberg's step: the more switches stand out, the less each has to.
ranked as (
    select *, count(*) over (partition by category_id order by log_chance) as place
    from tested
    where log_chance is not null
),
passed as materialized (
    select category_id, from_id, to_id, customers, switches, share, switches / expected as index, total,
        {# Rounded, because sums of fractions differ in their last digits from run to run. #}
        round(switches * ln(switches / expected), 6) as strength
    from ranked
    qualify place <= max(place) filter (where log_chance < ln({{ allowance }} * place))
        over (partition by category_id)
)
-- Strong switches between other items swell the total, and so the index of all the rest.
select from_id, to_id, customers, switches, share, index, strength
from passed as own
where index * (1 - (
    select coalesce(sum(other.switches), 0)
    from passed as other
    where other.category_id = own.category_id and other.strength > own.strength
        and other.from_id not in (own.from_id, own.to_id) and other.to_id not in (own.from_id, own.to_id)
) / total) >= {{ least_index }} - 1e-9
