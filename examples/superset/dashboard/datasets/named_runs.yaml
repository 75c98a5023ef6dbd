table_name: named_runs_$source_id
description: The newest version of each named run.
sql: |
  select name as run_name, run_id, version, left(cast(mined_at as varchar), 16) as mined, scope,
    transaction_count, min_count
  from runs
  where name is not null
columns:
  - {column_name: run_name, type: VARCHAR, verbose_name: Run}
  - {column_name: run_id, type: BIGINT, verbose_name: Run id}
  - {column_name: version, type: BIGINT, verbose_name: Version}
  - {column_name: mined, type: VARCHAR, verbose_name: Mined (UTC)}
  - {column_name: scope, type: VARCHAR, verbose_name: Covers}
  - {column_name: transaction_count, type: BIGINT, verbose_name: Receipts}
  - {column_name: min_count, type: BIGINT, verbose_name: Least receipts for a link}
metrics:
  - {metric_name: newest, expression: max(run_id), verbose_name: Newest}
database_uuid: f8288953-2885-5aeb-a579-f5c460e61bf7
uuid: a9fb40cb-9ff0-5f5d-a48a-0dcfa6991d78
version: 1.0.0
