{% import "macros/levels.sql" as levels %}
{% import "dialects/" ~ dialect ~ ".sql" as engine %}
-- Level {{ size }}, receipts: the bits of each itemset that is a parent of a candidate.
select
    level.itemset_id, x.block,
{% for word in range(words) %}
    x.w{{ word }}{% if size > 2 %} & y.w{{ word }} as w{{ word }}{% endif %}{{ "," if not loop.last }}
{% endfor %}
from {{ bits if size == 2 else levels.in_parts(bits, "itemset_id", parts) }} as x
join (
    select itemset_id, prefix_id, sibling_id
    from {{ parents }}
    semi join (
        select prefix_id as parent_id from {{ candidates }}
        union select sibling_id from {{ candidates }}
    ) as needed on parent_id = itemset_id
{% if size == 2 %}
) as level on level.prefix_id = x.item_1 and level.sibling_id = x.item_2
-- The next joins read each family's bits together, which keeps them in the processor's cache.
{{ engine.roughly_by("itemset_id") }}
{% else %}
) as level on level.prefix_id = x.itemset_id
join {{ bits }} as y on y.itemset_id = level.sibling_id and y.block = x.block
where ({% for word in range(words) %}{{ " | " if not loop.first }}(x.w{{ word }} & y.w{{ word }}){% endfor %}) <> 0
{% endif %}
