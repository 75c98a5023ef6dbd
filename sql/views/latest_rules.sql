{% import "macros/details.sql" as details %}
{% set run = "(select max(run_id) from runs)" %}
-- What latest.sql would give, written so that no other run is worked out.
select {{ run }} as run_id, details.* from ({{ details.of_rules(run) }}) as details
