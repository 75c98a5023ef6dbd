-- The bytes of the database in use: in all, in free blocks, and, roughly, in deleted rows.
-- A checkpoint clears deleted rows only from tables that have no key, and these have one.
with keyed as (
{% for table in ["runs", "loads", "saved_queries"] %}
    select '{{ table }}' as table_name, count(*) as kept from {{ table }} {{ "union all" if not loop.last }}
{% endfor %}
)
select
    total_blocks * block_size,
    free_blocks * block_size,
    (
        select sum(estimated_size - kept) * {{ row_bytes }}
        from duckdb_tables()
        join keyed using (table_name)
        where database_name = current_database() and schema_name = 'main'
    )
from pragma_database_size()
where database_name = current_database()
