{% import "macros/details.sql" as details %}
-- What current.sql would give, written so that a filter on run_name skips the other runs' work.
select runs.name as run_name, runs.run_id, details.*
from runs, lateral ({{ details.of_rules(details.each_run()) }}) as details
where runs.name is not null
