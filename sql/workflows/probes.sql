-- One made-up receipt for each distinct value of each group. A spelling that is commoner than
-- another of the same code gets more of them, so that the item takes its name.
select cast(row_number() over () as varchar) as probe, *
from (
{% for group, members in groups.items() %}
    {{ "union all by name" if not loop.first }}
    select '{{ group }}' as kind, {{ members | join(", ") }},
    {% if group == "labels" %}
        unnest(range(commonness)) as copy
    from (
        select *, dense_rank() over (partition by lower(trim({{ members[0] }})) order by uses) as commonness
        from {{ values["labels"] }}
    )
    {% else %}
        0 as copy
    from {{ values[group] }}
    {% endif %}
{% endfor %}
)
