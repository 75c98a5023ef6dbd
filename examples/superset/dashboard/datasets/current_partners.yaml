table_name: current_partners_$source_id
description: Each product's partners, beyond chance.
sql: select * from current_partners
columns:
  - {column_name: run_name, type: VARCHAR, verbose_name: Run}
  - {column_name: product, type: VARCHAR, verbose_name: Product}
  - {column_name: product_code, type: VARCHAR, verbose_name: Product code}
  - {column_name: partner, type: VARCHAR, verbose_name: Partner}
  - {column_name: partner_code, type: VARCHAR, verbose_name: Partner code}
  - {column_name: support_count, type: BIGINT, verbose_name: Together}
  - {column_name: customers, type: BIGINT, verbose_name: Buyers}
  - {column_name: confidence, type: FLOAT, verbose_name: Confidence}
  - {column_name: lift, type: FLOAT, verbose_name: Lift}
  - {column_name: adjusted_lift, type: FLOAT, verbose_name: Adjusted lift}
  - {column_name: score, type: FLOAT, verbose_name: Score}
metrics:
  - {metric_name: best_score, expression: max(score), verbose_name: Best score}
database_uuid: f8288953-2885-5aeb-a579-f5c460e61bf7
uuid: 5c33da02-0585-5903-a928-ebe5f0ec74b7
version: 1.0.0
