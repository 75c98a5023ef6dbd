select transaction_id, count(*) as items, cast(sum(quantity) as double) as units
from transaction_items group by transaction_id
