-- One row per item, and per itemset of a rule and item of it: n receipts hold the itemset, c that
-- item and r the rest, out of t. `crowding` is how much basket sizes alone would bring them together.
with
sides as (
    select side, count(*) as receipts, sum(size) as lines, sum(size * (size - 1)) as pairs
    from {{ receipts }}
    group by side
),
item_sizes as (
    select side, item_id as item, count(*) as receipts, sum(size) as lines
    from {{ lines }}
    join {{ receipts }} on transaction_id = receipt_id
    group by all
),
subject as materialized (
    from {{ members }} join {{ counts }} using (itemset_id)
    where itemset_id in (select itemset_id from {{ rules }})
),
crowding as (
    select
        itemset_id,
        side,
        -- The shop's pairs for each line, times each item's leaning to large baskets. The itemset's
        -- own meetings are left out of both, or a link would explain itself.
        any_value(greatest(pairs - together * size, sides.receipts / 20) * sides.receipts / sides.lines ** 2)
            * product(
                greatest((item.lines - together) / item.receipts, 1) / ((pairs + sides.lines) / sides.lines)
            ) as crowding
    from (
        select *, if(side = 'a', count_a, count_b) * (size - 1) as together
        from subject, (select side from sides)
        where size > 1
    )
    join sides using (side)
    join item_sizes as item using (side, item)
    group by all
)
select
    subject.itemset_id,
    subject.size,
    subject.item,
    rest.itemset_id as rest_id,
    subject.item = min(subject.item) over (partition by subject.itemset_id) as is_most_bought,
{% for side in "ab" %}
    subject.count_{{ side }} as n_{{ side }},
    rest.count_{{ side }} as r_{{ side }},
    single.count_{{ side }} as c_{{ side }},
    every.count_{{ side }} as t_{{ side }},
    coalesce(crowding_{{ side }}.crowding, 1) as crowding_{{ side }},
{% endfor %}
    -- Which way the whole runs differ. Where they overlap, the groups compared must agree with it.
    cast(subject.whole_b as double) * rest.whole_a > cast(subject.whole_a as double) * rest.whole_b as is_up
from subject
join {{ counts }} as rest on rest.itemset_id = coalesce(subject.rest_id, 0)
join {{ counts }} as single on single.itemset_id = subject.item
join {{ counts }} as every on every.itemset_id = 0
{% for side in "ab" %}
left join (from crowding where side = '{{ side }}') as crowding_{{ side }}
    on crowding_{{ side }}.itemset_id = subject.itemset_id
{% endfor %}
