{# The smaller x with x * (1 - x) = `product`, in a form that keeps its digits. #}
{% macro smaller_root(product) -%}
2 * {{ product }} / (1 + sqrt(greatest(1 - 4 * {{ product }}, 0)))
{%- endmacro %}
-- One row per item, with the weight that gives back its companions: weight * (the sum of all other
-- weights) = companion_count. Two items then meet by chance on the product of their weights.
-- Given the top item's share of all weight, every other share follows, so that one is found by
-- halving its range until the shares add up to 1. `others` are companions of items too rare to list.
with recursive
alike as materialized (
    select
        list(struct_pack(companions, items) order by companions) as groups,
        greatest(max(companions), 1) as top,
        {{ others }} as others
    from (
        select cast(companion_count as double) as companions, count(*) as items
        from {{ totals }}
        group by companion_count
    )
),
halved (share, step) as (
    select cast(0.5 as double), cast(0.25 as double)
    union all
    select
        share + step * if(
            greatest(2 * share - 1, 0) + others * unit + list_sum(list_transform(
                groups, lambda one: one.items * {{ smaller_root("(one.companions * unit)") }}
            )) < 1,
            1,
            -1
        ),
        step / 2
    from (select *, share * (1 - share) / top as unit from halved, alike)
    where step > 1e-12
)
select
    item_id,
    if(item_id = top_id, share, {{ smaller_root("(companion_count * unit)") }}) / sqrt(unit) as weight
from {{ totals }}, (
    select share, share * (1 - share) / top as unit from halved, alike order by step limit 1
), (
    select item_id as top_id from {{ totals }} order by companion_count desc, item_id limit 1
)
