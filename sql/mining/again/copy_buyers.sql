-- Gives a run the buyers that an older one found for the same itemsets.
insert into itemset_buyers by name
select {{ run_id }} as run_id, new.itemset_id, customers, squared_receipts, most_by_one
from itemset_buyers as buyers
join {{ old }} as old using (itemset_id)
join {{ new }} as new using (item_ids)
where buyers.run_id = {{ old_id }}
