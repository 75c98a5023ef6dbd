select min(code)
from catalog_entries
group by match_key
having count(distinct unit_cost) > 1
{% for at in levels %}
    or count(distinct lower(level_{{ at }})) > 1
{% endfor %}
order by 1
limit 1
