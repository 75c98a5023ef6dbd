-- One row per receipt of a repeat buyer, as a bit. A buyer's receipts go up to 127 to a lane.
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
