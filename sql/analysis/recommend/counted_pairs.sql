{% macro pairs_of(table) -%}
from (from {{ table }} where is_source and item_id % {{ batches }} = {{ batch }}) as a
    join {{ table }} as b using (receipt_id)
    where b.item_id > a.item_id or not b.is_source
{%- endmacro %}
-- One batch of the pairs that hold a source and are on two receipts or more, each pair once.
-- `squared` is the sum of each buyer's receipts, squared; an anonymous receipt is its own buyer.
with
pairs as (
    select a.item_id as a_id, b.item_id as b_id, count(*) as together, sum(a.weight) as weight
    {{ pairs_of(lines) }}
    group by a_id, b_id
    having together > 1
),
again as (
    select a_id, b_id, sum(times * (times - 1)) as extra
    from (
        select a.item_id as a_id, b.item_id as b_id, count(*) as times
        {{ pairs_of(rebought) }}
        group by a_id, b_id, a.buyer
        having times > 1
    )
    group by a_id, b_id
)
select
    a_id, b_id, cast(together as integer) as together, cast(weight as double) as weight,
    cast(together + coalesce(extra, 0) as bigint) as squared
from pairs
left join again using (a_id, b_id)
