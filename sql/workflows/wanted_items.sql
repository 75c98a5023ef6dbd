-- The run's items that are in the itemsets to recount.
from {{ run_items }}
where itemset_id in (select item from ({{ members }}) semi join ({{ wanted }}) using (itemset_id))
