{% import "analysis/recommend/apart.sql" as apart %}
{% import "macros/chance.sql" as chance %}
{% import "macros/measures.sql" as measures %}
{% set fewest_buyers, caution = 1.5, 15 %}
-- Each source's strongest partners. docs/recommendations.md explains the strength.
with
measured as (
    select
        pairs.item_id, partner_id, together,
        {{ measures.lift("together", "source.receipts", "partner.receipts", receipt_count) }} as lift,
        greatest(together / lift, {{ chance.expected_pair("source", "partner") }}) as expected,
        cast(
            pow(share * source.receipts / (source.receipts + {{ caution }}) * (together - 1) / together, 2)
                / sqrt(partner.receipts / {{ receipt_count }}) * pow(least(lift, 1), 3)
            as float
        ) as strength
    from ({{ pairs }}) as pairs
    join {{ kinds }} as source on source.item_id = pairs.item_id
    join {{ kinds }} as partner on partner.item_id = partner_id
    where partner.place is not null
        and {{ chance.effective("together", "squared") }} >= {{ fewest_buyers }}
        and {{ apart.are_apart("source", "partner", filters) }}
),
strongest as (
    select item_id, unnest(max_by((partner_id, together, expected, strength), (strength, -partner_id), {{ kept }})) as pair
    from measured
    group by item_id
)
select
    item_id, pair[1] as partner_id, cast(pair[4] as double) as strength, pair[2] as together,
    -- A pair is given as a reason only if it is clearly more common than sales and basket sizes explain.
    together > pair[3] + 3 * sqrt(pair[3]) as is_reason
from strongest
