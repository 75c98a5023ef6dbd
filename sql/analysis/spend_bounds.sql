-- Sets the itemsets just scored aside. None of the others can score above the least of their bounds.
delete from bounds using best_bounds where bounds.itemset_id = best_bounds.itemset_id;

select min(score) from best_bounds
