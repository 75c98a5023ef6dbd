{% import "macros/chance.sql" as chance %}
{% import "macros/switching.sql" as switching %}
{# The stronger switches of those in the same group. #}
{% macro stronger(group) -%}
coalesce(sum(switches) over (partition by {{ group }} order by strength desc range unbounded preceding exclude group), 0)
{%- endmacro %}
-- The switches that chance does not explain; docs/categories.md has the reasons.
-- A switch has two counts to beat: what the two items' totals of switches give, and what leavers
-- would give if their next trip were any trip to the category.
with
tested as (
    select
        category_id, from_id, to_id, customers, switches, total, strength,
        switches / lost as share,
        switches / expected as index,
        greatest(expected, lost * pull_share) as to_beat,
        -- Switches count for less the more customers differ in where they go: at worst, all of one
        -- customer's are a single witness.
        least(squared / switches, greatest(
            1,
            (squared - 2 * share * crossed + share * share * lost_squared) / greatest(switches * (1 - share), 1e-6)
        )) as scatter,
        case when round({{ chance.effective("switches", "squared") }}, 9) >= {{ chance.fewest_buyers() }}
            and round(switches / to_beat, 9) > 1
            then {{ switching.log_chance("to_beat", "scatter") }}
        end as log_chance
    from {{ witnesses }}
    join {{ pulls }} using (from_id, to_id)
),
passed as materialized ({{ switching.passing("tested") }}),
-- Strong switches between other items swell the total, and so the index of all the rest. Those are all
-- the stronger ones, less those with either item; one with both was taken off twice.
with_either as (
    select from_id, to_id, sum(with_item) as with_either
    from (
        select from_id, to_id, {{ stronger("item_id") }} as with_item
        from (select *, unnest([from_id, to_id]) as item_id from passed)
    )
    group by from_id, to_id
)
select from_id, to_id, customers, switches, share, index, strength
from passed
join with_either using (from_id, to_id)
qualify index * (1 - (
    {{ stronger("category_id") }} - with_either + {{ stronger("least(from_id, to_id), greatest(from_id, to_id)") }}
) / total) >= {{ switching.least_index() }} - 1e-9
