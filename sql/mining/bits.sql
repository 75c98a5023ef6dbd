{% import "macros/levels.sql" as levels %}
-- Level {{ size }}, receipts: the bits of each itemset that is a parent of a candidate.
select
    level.itemset_id, x.block,
{% for word in range(words) %}
    x.w{{ word }}{% if size > 2 %} & y.w{{ word }} as w{{ word }}{% endif %}{{ "," if not loop.last }}
{% endfor %}
from (
    select itemset_id, prefix_id, sibling_id
    from {{ levels.in_parts("level_" ~ size, "itemset_id", parts) | indent(4) }} as frequent
    semi join (
        select prefix_id as parent_id from candidates_{{ size + 1 }}
        union select sibling_id from candidates_{{ size + 1 }}
    ) as parents on parent_id = itemset_id
) as level
{% if size == 2 %}
join pair_bits as x on x.item_1 = level.prefix_id and x.item_2 = level.sibling_id
{% else %}
join bits_{{ size - 1 }} as x on x.itemset_id = level.prefix_id
join bits_{{ size - 1 }} as y on y.itemset_id = level.sibling_id and y.block = x.block
where ({% for word in range(words) %}{{ " | " if not loop.first }}(x.w{{ word }} & y.w{{ word }}){% endfor %}) <> 0
{% endif %}
