{% macro grown(parents) -%}
select tree.itemset_id, parents.lane, parents.bits & bought.bits as bits
    from {{ parents }} as parents
    join {{ tree }} as tree on tree.parent_id = parents.itemset_id
    join bought on bought.lane = parents.lane and bought.item_id = tree.item_id
    where bit_count(parents.bits & bought.bits) >= bought.fewest
{%- endmacro %}
-- One row per itemset that some buyer took more than once. Each other receipt is a buyer of one.
-- A buyer's receipts are bits, up to 127 to a lane, so an itemset's are its parent's and one item's.
insert into itemset_buyers by name
with recursive
lanes as materialized (
    select
        transaction_id, buyer, copies,
        1::hugeint << (place % 127) as bit,
        ids[place // 127 * 127 + 1] as lane,
        -- A lone receipt in a lane matters only if its buyer has other lanes, or it has copies.
        cast(case when len(ids) > 127 or copies > 1 then 1 else 2 end as utinyint) as fewest
    from (
        select buyer, copies, ids, unnest(ids) as transaction_id, unnest(range(len(ids))) as place
        from (select buyer, copies, list(transaction_id) as ids from {{ buyers }} group by buyer, copies)
    )
),
bought as materialized (
    select lane, item_id, fewest, bit_or(bit) as bits
    from ({{ lines }}) as lines
    semi join {{ tree }} as tree on tree.item_id = lines.item_id
    join lanes on transaction_id = receipt_id
    group by lane, item_id, fewest
    having bit_count(bits) >= fewest
),
held as (
    {{ grown("(from bought join (from " ~ tree ~ " where size = 1) using (item_id))") }}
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
        join (select lane, buyer, copies from lanes where lane = transaction_id) using (lane)
        group by itemset_id, buyer
        having times > 1
    )
    group by itemset_id
)
join (select itemset_id, support_count from itemsets where run_id = {{ run_id }}) using (itemset_id)
