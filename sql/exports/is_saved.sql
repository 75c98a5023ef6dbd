select count(*) > 0 from duckdb_tables()
where database_name = current_database()
    and schema_name = 'saved'
    and lower(table_name) = lower({{ name | literal }})
