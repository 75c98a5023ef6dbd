-- One row per table or view of the file's main schema, with its columns.
select table_name, list(column_name order by column_index) as columns
from duckdb_columns()
where database_name = current_database() and schema_name = 'main' and not internal
group by table_name
