-- For each kind, the itemsets with the highest bounds among those that no finding has an item of.
{% for kind in kinds %}
{{ "union all" if not loop.first }}
(
    from {{ bounds }}
    where is_within_range = {{ kind | literal }}
{% if used %}
        and itemset_id not in (
            select itemset_id from itemset_items
            where run_id = {{ run_id }} and item_id in {{ used | literal }}
        )
{% endif %}
    order by score desc
    limit {{ count }}
)
{% endfor %}
