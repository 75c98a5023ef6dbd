-- One row per staged row: the line on which it starts, and what is wrong with it.
from read_csv(
    {{ path | literal }}, auto_detect = false, header = false, hive_partitioning = false,
    columns = {'row': 'bigint', 'line_number': 'bigint', 'problem': 'varchar'}
)
