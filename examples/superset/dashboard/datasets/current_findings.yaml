table_name: current_findings_$source_id
description: The findings that `basketsql mine` prints.
sql: select * from current_findings
columns:
  - {column_name: run_name, type: VARCHAR, verbose_name: Run}
  - {column_name: place, type: BIGINT, verbose_name: Place}
  - column_name: kind
    type: VARCHAR
    verbose_name: Range
    expression: case when is_within_range then 'Same' else 'Other' end
  - {column_name: antecedent, type: VARCHAR, verbose_name: If they buy}
  - {column_name: consequent, type: VARCHAR, verbose_name: They also buy}
  - {column_name: support_count, type: BIGINT, verbose_name: Together}
  - {column_name: customers, type: BIGINT, verbose_name: Buyers}
  - {column_name: confidence, type: FLOAT, verbose_name: Confidence}
  - {column_name: lift, type: FLOAT, verbose_name: Lift}
  - {column_name: adjusted_lift, type: FLOAT, verbose_name: Adjusted lift}
database_uuid: f8288953-2885-5aeb-a579-f5c460e61bf7
uuid: 3410d655-3b4c-5347-b16c-b98c087de5e5
version: 1.0.0
