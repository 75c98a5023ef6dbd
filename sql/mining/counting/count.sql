{% import "macros/levels.sql" as levels %}
{% if size == 2 %}
-- Level 2, count: a pair is frequent if enough of its bits are set.
select
    item_1 as prefix_id,
    item_2 as sibling_id,
    cast(sum(
{% for word in range(words) %}
        {{ "+ " if not loop.first }}bit_count(w{{ word }})
{% endfor %}
    ) as bigint) as support_count
from {{ bits }}
group by item_1, item_2
{% else %}
-- Level {{ size }}, count: a candidate is on the receipts that its two parents share.
select
    candidates.prefix_id,
    candidates.sibling_id,
    cast(sum(
{% for word in range(words) %}
        {{ "+ " if not loop.first }}bit_count(x.w{{ word }} & y.w{{ word }})
{% endfor %}
    ) as bigint) as support_count
from {{ levels.in_parts(bits, "itemset_id", parts) }} as x
join {{ candidates }} as candidates on candidates.prefix_id = x.itemset_id
join {{ bits }} as y on y.itemset_id = candidates.sibling_id and y.block = x.block
group by candidates.prefix_id, candidates.sibling_id
{% endif %}
having support_count >= {{ min_count }}
