-- One row per table of a database, with its stored columns and its foreign keys.
with
stored as (
    select table_oid, list(column_name order by column_index) as columns
    from duckdb_columns()
    where database_name = {{ source | literal }} and not is_generated
    group by table_oid
),
foreign_keys as (
    select
        keys.table_oid,
        list({
            'parent': parents.table_name,
            'pairs': list_zip(constraint_column_names, referenced_column_names)
        }) as keys
    from duckdb_constraints() as keys
    join duckdb_tables() as parents
        on parents.schema_oid = keys.schema_oid and lower(parents.table_name) = lower(referenced_table)
    group by all
)
select schema_name, table_name, columns, coalesce(keys, []) as keys
from duckdb_tables()
join stored using (table_oid)
left join foreign_keys using (table_oid)
where database_name = {{ source | literal }}
order by all
