{% import "macros/results.sql" as results %}
-- One row per itemset that has a rule and could be significant, with the most that it could score.
select itemset_id, score
from ({{ results.scores(run_id, "select distinct itemset_id from rules where run_id = " ~ run_id, false) }})
join itemsets using (itemset_id)
where run_id = {{ run_id }}
    and support_count * ln(support_count / expected_count) >= {{ least_surprise }}
