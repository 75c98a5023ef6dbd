-- Every option is given, because read_csv's guesses go wrong in silence.
{% set columns = range(width) %}
{% if ragged %}
select * from (
    {% set line = "replace(line, chr(9), ' ')" if delimiter == " " else "line" %}
    select string_split({{ line }}, {{ delimiter | literal }}) as cells
    from read_csv(
        {{ path | literal }}, delim = e'\x1e', quote = '', escape = '', columns = {'line': 'varchar'},
{% else %}
select * from (
    from read_csv(
        {{ path | literal }}, delim = {{ delimiter | literal }}, quote = '{{ quote }}', escape = '{{ quote }}',
        columns = { {% for at in columns %}{{ ", " if at }}'c{{ at }}': 'varchar'{% endfor %} },
{% endif %}
        skip = {{ skip }}, header = false, auto_detect = false, comment = '', compression = 'none',
        hive_partitioning = false, strict_mode = true, max_line_size = {{ line_bytes }},
        buffer_size = {{ buffer_bytes }}, parallel = {{ is_parallel | literal }}
    )
)
