-- One row per source and partner. `share` is the weight of the source's receipts that hold both.
select item_id, partner_id, together, squared, weight / total as share
from (
    select a_id as item_id, b_id as partner_id, together, weight, squared from {{ pairs }}
    union all
    select b_id, a_id, together, weight, squared from {{ pairs }}
)
join (
    select item_id, cast(sum(weight) as double) as total from {{ lines }} where is_source group by item_id
) using (item_id)
