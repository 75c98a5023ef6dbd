{% import "macros/chance.sql" as chance %}
-- The switches that chance does not explain. A customer who goes back and forth is one witness, not
-- many, so the test counts effective customers. Each two items of the category are one try.
select from_id, to_id, customers, switches, switches / lost as share, switches / expected as index,
    {# Rounded, because sums of fractions differ in their last digits from run to run. #}
    round(switches * ln(switches / expected), 6) as strength
from (
    select
        moves.*, source.lost, tries,
        source.push * target.pull as expected,
        round({{ chance.effective("switches", "squared") }}, 9) as witnesses,
        witnesses / switches as scale
    from {{ moves }} as moves
    join {{ pulls }} as source on source.item_id = from_id
    join {{ pulls }} as target on target.item_id = to_id
    join (
        select category_id, count(*) * (count(*) - 1) as tries from {{ pulls }} group by category_id
    ) as categories on categories.category_id = moves.category_id
    where customers >= {{ chance.fewest_buyers() }}
)
where {{ chance.is_significant("witnesses", "(expected * scale)", "greatest(lost * scale, witnesses)", "witnesses", 1, "tries") }}
