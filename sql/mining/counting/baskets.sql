{% import "dialects/" ~ dialect ~ ".sql" as engine %}
-- Each receipt's frequent items. A receipt with only one holds no pair.
select
    receipt_id,
    cast(least(count(*), 127) as tinyint) as size,
    {{ engine.list_of("level_1.itemset_id") }} as items
from {{ lines }} as lines
join {{ items }} as level_1 on level_1.item_id = lines.item_id
where level_1.itemset_id <= {{ item_count }}
{% if batch %}
    and receipt_id between {{ batch[0] }} and {{ batch[1] }}
{% endif %}
group by receipt_id
having count(*) > 1
