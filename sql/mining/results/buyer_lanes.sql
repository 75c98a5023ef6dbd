-- One row per receipt of a customer who has several, and one for each large basket that is repeated
-- with no customer, standing for all its copies. Each is a bit, and a buyer's go up to 127 to a lane.
-- A lone receipt in a lane matters only if its buyer has other lanes, or it has copies; such a lane
-- has a negative number.
with
named as not materialized (
    select own.transaction_id, own.customer
    from transactions as own
    where own.customer is not null
{% if not receipts.is_all %}
        and own.transaction_id in ({{ receipts }})
{% endif %}
),
buyers as (
    select list(transaction_id) as ids, 1 as copies from named group by customer having count(*) > 1
{% if repeated.rows %}
    union all
    select [max(transaction_id)], cast(count(*) as integer)
    from {{ repeated }}
    anti join (from named semi join {{ repeated }} using (transaction_id)) using (transaction_id)
    group by fingerprint
    having count(*) > 1
{% endif %}
)
select
    transaction_id, copies,
    cast(ids[1] - {{ receipts.first_id }} as integer) as buyer,
    1::hugeint << (place % 127) as bit,
    cast(ids[place // 127 * 127 + 1] - {{ receipts.first_id }} + 1 as integer)
        * if(len(ids) > 127 or copies > 1, -1, 1) as lane,
    place % 127 = 0 as is_first
from (select copies, ids, unnest(ids) as transaction_id, unnest(range(len(ids))) as place from buyers)
