{% import "macros/results.sql" as results %}
-- The run's itemsets, with whether each is closed and maximal.
select itemsets.*, support_count / transaction_count as support, {{ results.closure() }}
from itemsets
join runs using (run_id)
left join ({{ results.best_supersets(run_id) }}) using (itemset_id)
where run_id = {{ run_id }} and not is_helper
