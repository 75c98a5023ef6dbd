-- A new file is a copy of a ready-made one, so its history starts now.
update basketsql_migrations set applied_at = make_timestamp(epoch_us(now()))
