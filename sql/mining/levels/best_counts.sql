-- Of the {{ place }} highest supports: the lowest, the highest, and how many there are.
select min(support_count), max(support_count), count(*)
from (
    select support_count
    from (
{% for table in tables %}
        {{ "union all " if not loop.first }}select support_count from {{ table }}
{% endfor %}
    ) as counts
    order by support_count desc
    limit {{ place }}
) as best
