{% import "macros/text.sql" as text %}
select
{% for role, at in roles.items() %}
    {{ text.tidy("c" ~ at) }} as {{ role }},
{% endfor %}
{% for at in levels %}
    {{ text.tidy("c" ~ at) }} as level_{{ at }},
{% endfor %}
from ({{ source }})
