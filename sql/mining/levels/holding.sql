{# The itemsets of one size that hold an item of each group. #}
{% set columns = ["prefix_id", "sibling_id"] if size == 2 else range(1, size + 1) %}
(
    select support_count
    from {{ table }}{% if candidates %} join {{ candidates }} using (prefix_id, sibling_id){% endif %}

    where true
{% for group in groups %}
        and ({% for column in columns %}{{ " or " if not loop.first }}{{ "item_" if size > 2 }}{{ column }} in (select itemset_id from {{ items }} where item_id in ({{ group | join(", ") }})){% endfor %})
{% endfor %}
) as counted_{{ size }}
