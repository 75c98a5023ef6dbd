{% import "macros/details.sql" as details %}
select runs.run_id, details.* from runs, lateral ({{ details.of_rules(details.each_run()) }}) as details
