{% import "macros/chance.sql" as chance %}
{% import "macros/statistics.sql" as statistics %}
{# How far buyers' own rates scatter around `rate`, where 1 is what independent receipts give. #}
{% macro scatter(part, whole, rate) -%}
({{ part }}.squared - 2 * {{ rate }} * {{ part }}.crossed + {{ rate }} * {{ rate }} * {{ whole }}.squared)
            / nullif({{ whole }}.receipts * {{ rate }} * (1 - {{ rate }}), 0)
{%- endmacro %}
{# The sums over buyers that the test needs, for the anchor and for each item, within `keys`. #}
{% macro sums(name, keys) -%}
{{ name }}_buyers as materialized (
    select {{ keys }}buyer, count(*) as times from visits group by all
),
{{ name }}_anchor as (
    select {{ keys }}sum(times) as receipts, sum(times * times) as squared from {{ name }}_buyers group by all
),
{{ name }}_items as materialized (
    select {{ keys }}item_id, cast(sum(own.times) as bigint) as together, count(*) as customers,
        sum(own.times * own.times) as squared, sum(own.times * buyers.times) as crossed
    from (select {{ keys }}buyer, item_id, count(*) as times from taken group by all) as own
    join {{ name }}_buyers as buyers using ({{ keys }}buyer)
    group by all
)
{%- endmacro %}
-- One row per item beside the anchor and segment, where it was bought or was to be expected.
-- A segment stands out if it differs from the others by more than buyers differ among themselves.
with
visits as not materialized (from {{ holding }} join {{ segments }} using (transaction_id)),
taken as materialized (
    select place, buyer, item_id from {{ beside }} join {{ segments }} using (transaction_id)
),
{{ sums("whole", "") }},
{{ sums("part", "place, ") }},
cells as (
    select item_id, place from part_items
    union
    select item_id, place
    from whole_items, part_anchor, whole_anchor
    where together * part_anchor.receipts >= whole_anchor.receipts
),
rated as (
    select
        item_id,
        place,
        cast(part_anchor.receipts as bigint) as anchor_receipts,
        coalesce(part.together, 0) as seen,
        coalesce(part.customers, 0) as customers,
        whole.together as all_seen,
        whole_anchor.receipts - anchor_receipts as other_receipts,
        seen / anchor_receipts as rate,
        whole.together / whole_anchor.receipts as whole_rate,
        greatest(1, {{ scatter("whole", "whole_anchor", "whole_rate") }}, {{ scatter("part", "part_anchor", "rate") }})
            as scatter,
        least(
            {{ chance.effective("anchor_receipts", "part_anchor.squared") }},
            if(
                rate > whole_rate,
                {{ chance.effective("seen", "part.squared") }},
                {{ chance.effective("all_seen", "whole.squared") }}
            )
        ) as witnesses
    from cells
    join whole_items as whole using (item_id)
    join part_anchor using (place)
    left join part_items as part using (item_id, place)
    cross join whole_anchor
)
select
    item_id, place, anchor_receipts, seen as together, all_seen, customers, rate / whole_rate as index,
    witnesses >= {{ chance.fewest_buyers() }} and (
        {{ statistics.surprise("seen", "(anchor_receipts * whole_rate)", "anchor_receipts") }}
        + {{ statistics.surprise("(all_seen - seen)", "(other_receipts * whole_rate)", "other_receipts") }}
    ) / scatter > ln(2 * (select count(*) from cells) / {{ statistics.significance() }}) as is_significant
from rated
