{% for table in tables %}
delete from {{ table }} where run_id = {{ run_id }};
{% endfor %}
