-- One row per line of JSON Lines, so that a bad one can be named; or per member of a document.
{% if format == "lines" %}
select
    try_cast(line as json) as json,
    case when json is null and trim(line) <> '' then 'it is not valid JSON' end as problem
from read_csv(
    {{ path | literal }}, delim = e'\x1e', quote = '', escape = '', columns = {'line': 'varchar'},
    header = false, auto_detect = false, comment = '', compression = 'none',
    hive_partitioning = false, strict_mode = false, max_line_size = {{ line_bytes }}
)
{% else %}
select json, cast(null as varchar) as problem
from read_json_objects(
    {{ path | literal }}, format = '{{ format }}',
    compression = 'uncompressed', hive_partitioning = false
)
{% endif %}
