begin;
create table if not exists basketsql_migrations (
    version integer primary key, applied_at timestamp not null
);
{{ script }}
;
insert into basketsql_migrations values ({{ version }}, make_timestamp(epoch_us(now())));
commit;
