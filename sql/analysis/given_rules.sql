-- Rule ids with their place in the list.
select unnest(ids) as rule_id, generate_subscripts(ids, 1) as place
from (select cast({{ rule_ids | literal }} as integer[]) as ids)
