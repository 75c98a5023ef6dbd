-- One row per frequent itemset.
select itemset_id, 1 as size, support_count, false as is_helper from level_1
where support_count >= {{ min_count }}
{% for level in sizes %}
union all
select itemset_id, {{ level.size }}, support_count, false from level_{{ level.size }}
where support_count >= {{ min_count }}
{% endfor %}
