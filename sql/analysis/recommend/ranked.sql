{% import "analysis/recommend/apart.sql" as apart %}
{% set is_filtered = filters.across or filters.no_variants %}
-- Each basket's best items. Index._ranked is the same sum for one basket, held in memory.
with
baskets as materialized (from {{ all_baskets }} where basket_id % {{ batches }} = {{ batch }}),
held as materialized (select basket_id, unnest(item_ids) as item_id from baskets),
{% if evidence.habits %}
own as materialized (select basket_id, item_id, bonus from baskets join {{ evidence.habits }} using (customer_id)),
{% endif %}
ruled_out as materialized (from held{{ " union all select basket_id, item_id from own" if new_only }}),
clues as (
    -- Enough best sellers to fill the list, even if the first of them are ruled out.
    select basket_id, item_id, cast(0 as double) as link, cast(0 as double) as bonus
    from (
        select basket_id, unnest(range(1, {{ count + (100 if is_filtered else 0) }} + coalesce(taken, 0) + 1)) as place
        from baskets
        left join (select basket_id, count(*) as taken from ruled_out group by basket_id) using (basket_id)
    )
    join {{ evidence.kinds }} using (place)
{% if evidence.neighbours %}
    union all
    select basket_id, partner_id, pull * strength, 0
    from ({% with baskets = "baskets" %}{% include "analysis/recommend/seeds.sql" %}{% endwith %})
    join {{ evidence.neighbours }} using (item_id)
{% endif %}
{% if evidence.habits and not new_only %}
    union all
    select basket_id, item_id, 0, bonus from own
{% endif %}
{% if evidence.trending %}
    union all
    select basket_id, item_id, 0, bonus from baskets, {{ evidence.trending }} where customer_id is not null
{% endif %}
),
scored as {{ "materialized " if is_filtered }}(
    select basket_id, item_id, place, round(sqrt(link) + bonus, 9) as score
    from (select basket_id, item_id, sum(link) as link, sum(bonus) as bonus from clues group by all)
    join {{ evidence.kinds }} using (item_id)
    anti join ruled_out using (basket_id, item_id)
    where place is not null
),
best as (
    select basket_id, max_by((item_id, score), (score, -place), {{ count }}) as best
    from scored
{% if is_filtered %}
    anti join (
        select basket_id, scored.item_id
        from scored
        join held using (basket_id)
        join {{ evidence.kinds }} as source on source.item_id = held.item_id
        join {{ evidence.kinds }} as partner on partner.item_id = scored.item_id
        where not ({{ apart.are_apart("source", "partner", filters) }})
    ) using (basket_id, item_id)
{% endif %}
    group by basket_id
)
select basket_id, cast(rank as integer) as rank, one[1] as item_id, one[2] as score
from (select basket_id, unnest(best) as one, generate_subscripts(best, 1) as rank from best)
