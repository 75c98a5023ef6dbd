{% import "macros/levels.sql" as columns %}
{% set id = "new_id" if new_ids else "itemset_id" %}
-- One row per item of each itemset of two or more, with the itemset that is left without it.
select itemset_id, support_count, item, {{ "new_id as " if new_ids }}rest_id, member_id
from (
{% for level in levels %}
    {% set places = range(1, level.size + 1) | list %}
    {{ "union all" if not loop.first }}
    select
        {{ id }} as itemset_id,
        support_count,
        unnest([item_{{ places | join(", item_") }}]) as item,
        unnest([{% for at in places %}{{ columns.without(at, level.size) }}{{ ", " if not loop.last }}{% endfor %}]) as rest_id,
        {{ level.before }} + ({{ id }} - {{ level.first_id }}) * {{ level.size }} + unnest({{ places | literal }}) as member_id
    from {{ level.table }}{% if new_ids %} join {{ new_ids }} on old_id = itemset_id{% endif %}

{% else %}
    select 0 as itemset_id, cast(0 as bigint) as support_count, 0 as item, 0 as rest_id, 0 as member_id
    where false
{% endfor %}
)
{% if new_ids %}
join {{ new_ids }} on old_id = rest_id
{% endif %}
