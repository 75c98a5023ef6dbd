-- One row per table or view to publish, with its columns.
with relations as (
    select database_name, schema_name, table_name, comment from duckdb_tables()
    union all
    select database_name, schema_name, view_name, comment from duckdb_views()
)
select
    schema_name,
    table_name,
    relations.comment,
    list([column_name, data_type, columns.comment] order by column_index) as columns
from relations
join duckdb_columns() as columns using (database_name, schema_name, table_name)
where database_name = current_database()
    and (schema_name = 'saved' or (schema_name = 'main' and table_name in {{ readable | literal }}))
group by all
order by schema_name, table_name
