select json
from read_json_objects(
    {{ path | literal }}, format = '{{ "array" if is_one_array else "newline_delimited" }}',
    compression = 'uncompressed', hive_partitioning = false
)
