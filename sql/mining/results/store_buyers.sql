{% macro kept(itemset_id) -%}
select {{ itemset_id }}, parents.lane, parents.bits & bought.bits as bits
{%- endmacro %}
{% set matters = "bit_count(parents.bits & bought.bits) >= bought.fewest" %}
{% macro grown(parents) -%}
{{ kept("tree.itemset_id") }}
    from {{ parents }} as parents
    join {{ tree }} as tree on tree.parent_id = parents.itemset_id
    join {{ bought }} as bought on bought.lane = parents.lane and bought.item_id = tree.item_id
    where {{ matters }}
{%- endmacro %}
{% set singles = "(from " ~ bought ~ " join (from " ~ tree ~ " where size = 1) using (item_id))" %}
-- One row per itemset that some buyer took more than once. Each other receipt is a buyer of one.
-- In a lane, an itemset's bits are those of its parent and of one more item.
insert into itemset_buyers by name
with recursive
held as (
{% if is_dense %}
    {{ kept("tree.itemset_id") }}
    from {{ singles }} as parents
    join {{ bought }} as bought on bought.lane = parents.lane and {{ matters }}
    join {{ tree }} as tree on tree.parent_id = parents.itemset_id and tree.item_id = bought.item_id
{% else %}
    {{ grown(singles) }}
{% endif %}
    union all
    {{ grown("held") }}
)
select
    {{ run_id }} as run_id,
    itemset_id,
    support_count - repeats as customers,
    support_count + excess as squared_receipts,
    most_by_one
from (
    select itemset_id, sum(times - 1) as repeats, sum(times * (times - 1)) as excess, max(times) as most_by_one
    from (
        select itemset_id, cast(sum(bit_count(bits) * copies) as bigint) as times
        from held
        join (select lane, buyer, copies from {{ lanes }} where lane = transaction_id) using (lane)
        group by itemset_id, buyer
        having times > 1
    )
    group by itemset_id
)
join (select itemset_id, support_count from itemsets where run_id = {{ run_id }}) using (itemset_id)
