select runs.name as run_name, results.*
from {{ view }} as results
join runs on runs.run_id = results.run_id
where runs.name is not null
