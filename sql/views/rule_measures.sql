{% import "macros/rules.sql" as rules %}
select run_id, rule_id, {{ rules.columns() }}
from ({{ rules.tested(rules.counted()) }}) as tested
