-- The support of the itemset in place {{ place }}, counting from the most frequent.
select support_count
from (
{% for table in tables %}
    {{ "union all " if not loop.first }}select support_count from {{ table }}
{% endfor %}
) as counts
order by support_count desc
limit 1 offset {{ place - 1 }}
