{% import "macros/levels.sql" as levels %}
-- One row per item of each itemset of two or more, with the itemset that is left without it.
{% for level in sizes %}
{{ "union all" if not loop.first }}
select
    itemset_id,
    support_count,
    unnest([{% for at in range(1, level.size + 1) %}item_{{ at }}{{ ", " if not loop.last }}{% endfor %}]) as item,
    unnest([{% for at in range(1, level.size + 1) %}{{ levels.without(at, level.size) }}{{ ", " if not loop.last }}{% endfor %}]) as rest_id,
    {{ level.members_before }} + (itemset_id - {{ level.first_id }}) * {{ level.size }} + unnest({{ range(1, level.size + 1) | list | literal }}) as member_id
from level_{{ level.size }}
where support_count >= {{ min_count }}
{% else %}
select 0 as itemset_id, cast(0 as bigint) as support_count, 0 as item, 0 as rest_id, 0 as member_id
where false
{% endfor %}
