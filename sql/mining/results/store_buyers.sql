{% import "macros/levels.sql" as levels %}
{% macro grown(parents) -%}
select tree.itemset_id, parents.lane, parents.bits & bought.bits as bits
    from {{ parents }} as parents
    join {{ tree }} as tree on tree.parent_id = parents.itemset_id
    join {{ bought }} as bought on bought.lane = parents.lane and bought.item_id = tree.item_id
    where bit_count(parents.bits & bought.bits) >= bought.fewest
{%- endmacro %}
{% macro singles(rows) -%}
({{ "from " ~ rows }} join (select item_id, itemset_id from {{ tree }} where size = 1) using (item_id))
{%- endmacro %}
-- One row per itemset that some buyer took more than once. Each other receipt is a buyer of one.
-- In a lane, an itemset's bits are those of its parent and of one more item.
insert into itemset_buyers by name
with recursive
held as (
{% if is_dense %}
    select tree.itemset_id, lane, first_bits & second_bits as bits
    from (
        select lane, fewest, first_item, first_bits, unnest(items) as second_item, unnest(bits) as second_bits
        from (
            select *, unnest(items) as first_item, unnest(bits) as first_bits
            from (
                select lane, fewest, list(item_id) as items, list(bits) as bits
                from {{ bought }}
                group by lane, fewest
            )
        )
    )
    join (
        select pair.itemset_id, single.item_id as first_item, pair.item_id as second_item
        from {{ tree }} as pair
        join {{ tree }} as single on single.itemset_id = pair.parent_id and single.size = 1
    ) as tree using (first_item, second_item)
    where bit_count(first_bits & second_bits) >= fewest
{% else %}
    {{ grown(singles(levels.in_parts(bought, "hash(lane)", parts))) }}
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
        join (select lane, buyer, copies from {{ lanes }} where is_first) using (lane)
        group by itemset_id, buyer
        having times > 1
    )
    group by itemset_id
)
join (select itemset_id, support_count from itemsets where run_id = {{ run_id }}) using (itemset_id)
