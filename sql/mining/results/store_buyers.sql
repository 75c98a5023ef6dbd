-- One row per itemset that some buyer took more than once. Each other receipt is a buyer of one.
-- A buyer's receipts are bits, up to 127 to a lane, so an itemset's are its parent's and one item's.
insert into itemset_buyers by name
with recursive
lanes as materialized (
    select
        *,
        1::hugeint << (place % 127) as bit,
        cast(dense_rank() over (order by buyer, place // 127) as integer) as lane,
        -- A lone receipt in a lane matters only if its buyer has other lanes, or it has copies.
        case when receipts > 127 or copies > 1 then 1 else 2 end as fewest
    from (
        select *, row_number() over own - 1 as place, count(*) over (partition by buyer) as receipts
        from {{ buyers }}
        window own as (partition by buyer order by transaction_id)
    )
),
bought as materialized (
    select lane, item_id, bit_or(bit) as bits, any_value(fewest) as fewest
    from ({{ lines }}) as lines
    join lanes on transaction_id = receipt_id
    where item_id in (select item_id from {{ tree }})
    group by lane, item_id
    having bit_count(bits) >= any_value(lanes.fewest)
),
held as (
    select itemset_id, size, lane, bits from bought join (from {{ tree }} where size = 1) using (item_id)
    union all
    select tree.itemset_id, tree.size, held.lane, held.bits & bought.bits
    from held
    join {{ tree }} as tree on tree.parent_id = held.itemset_id
    join bought on bought.lane = held.lane and bought.item_id = tree.item_id
    where bit_count(held.bits & bought.bits) >= fewest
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
        join (select distinct lane, buyer, copies from lanes) using (lane)
        where size > 1
        group by itemset_id, buyer
        having times > 1
    )
    group by itemset_id
)
join (select itemset_id, support_count from itemsets where run_id = {{ run_id }}) using (itemset_id)
