-- Some itemsets, and every beginning of their lists that has two or more items.
select distinct item_ids[:size] as item_ids
from (select item_ids, unnest(range(2, len(item_ids) + 1)) as size from {{ itemsets }})
