-- Work tables come first in the search path, so a run stored now never reaches the file.
create temp table id_counters as from id_counters;
{% for table in tables %}
create temp table {{ table }} as from {{ table }} limit 0;
{% endfor %}
