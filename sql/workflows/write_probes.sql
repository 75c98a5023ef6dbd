-- The probes under the table's own header, so that the loader maps them as it would the table.
copy (
    select
{% for name in header %}
    {% set at = loop.index0 %}
    {% set found = namespace(role=none) %}
    {% for role, position in roles.items() if position == at and role != "store" %}{% set found.role = role %}{% endfor %}
    {% if found.role == groups.labels[0] %}
        case when kind = 'labels' then {{ found.role }} else 'basketsql probe' end
    {%- elif found.role %}
        {{ found.role }}
    {%- elif at in receipt %}
        probe
    {%- else %}
        cast(null as varchar)
    {%- endif %} as {{ name | identifier }},
{% endfor %}
    from {{ probes }}
    order by kind <> 'labels', hash(probe)
) to {{ path | literal }} (format parquet)
