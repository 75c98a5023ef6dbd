{% import "macros/chance.sql" as chance %}
-- One row per wanted split, with how many times repeat buyers enlarge the variance of its difference.
-- Each receipt with the rest has a term (holds the itemset - rate) * (is later - later_share). The
-- terms are summed by buyer and then squared, and that is divided by their squares one by one.
with
held as materialized (
    select itemset_id, buyer, count(*) filter (where side = 'a') as a, count(*) filter (where side = 'b') as b
    from (
        from ({% with least_size = 1 %}{% include "runs/holders.sql" %}{% endwith %})
        where itemset_id in (select unnest([itemset_id, rest_id]) from {{ wanted }})
        union all
        select 0, receipt_id from {{ buyers }}
    )
    join {{ buyers }} using (receipt_id)
    group by all
),
squares as (
    select itemset_id as rest_id, sum(a * a) as rest_aa, sum(a * b) as rest_ab, sum(b * b) as rest_bb
    from held
    group by itemset_id
),
sums as (
    select
        itemset_id,
        sum(term * term) as own_squares,
        sum(term * (rest.b * (1 - later_share) - rest.a * later_share)) as cross_products,
        count(*) filter (where high > 0) as customers,
        sum(high * high) as high_squares
    from (
        select
            itemset_id, rest_id, buyer,
            r_b / (r_a + r_b) as later_share,
            b * (1 - later_share) - a * later_share as term,
            if(is_up, b, a) as high
        from held
        join {{ wanted }} using (itemset_id)
    ) as own
    join (select itemset_id as rest_id, buyer, a, b from held) as rest using (rest_id, buyer)
    group by itemset_id
)
select
    itemset_id,
    customers,
    coalesce(least(
        {{ chance.effective("if(is_up, n_b, n_a)", "nullif(high_squares, 0)") }},
        {{ chance.effective("if(is_up, r_a, r_b)", "nullif(if(is_up, rest_aa, rest_bb), 0)") }}
    ), 0) as fewest_effective,
    greatest(1, (
        own_squares - 2 * rate * cross_products
            + rate * rate * (rest_bb * earlier * earlier - 2 * rest_ab * earlier * later + rest_aa * later * later)
    ) / nullif(
        earlier * earlier * (n_b * (1 - 2 * rate) + r_b * rate * rate)
            + later * later * (n_a * (1 - 2 * rate) + r_a * rate * rate),
        0
    )) as inflation
from (
    select *, (n_a + n_b) / (r_a + r_b) as rate, r_b / (r_a + r_b) as later, 1 - later as earlier
    from {{ wanted }}
)
join sums using (itemset_id)
join squares using (rest_id)
