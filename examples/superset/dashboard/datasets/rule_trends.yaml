table_name: rule_trends_$source_id
description: Each finding and partner in each kept version of its run.
sql: select * from rule_trends
columns:
  - {column_name: run_name, type: VARCHAR, verbose_name: Run}
  - column_name: rule
    type: VARCHAR
    verbose_name: Rule
    expression: antecedent || ' → ' || consequent
  - column_name: product
    type: VARCHAR
    verbose_name: Product
    expression: antecedent
  - {column_name: place, type: BIGINT, verbose_name: Place}
  - {column_name: version, type: BIGINT, verbose_name: Version}
  - column_name: mined
    type: VARCHAR
    verbose_name: Mined (UTC)
    expression: left(cast(mined_at as varchar), 16)
  - {column_name: scope, type: VARCHAR, verbose_name: Covers}
  - {column_name: support_count, type: BIGINT, verbose_name: Together}
  - {column_name: confidence, type: FLOAT, verbose_name: Confidence}
  - {column_name: lift, type: FLOAT, verbose_name: Lift}
metrics:
  - {metric_name: first_place, expression: min(place), verbose_name: Place}
  - {metric_name: rate, expression: max(confidence), verbose_name: Confidence}
  - {metric_name: rate_low, expression: max(confidence_low), verbose_name: 95% low}
  - {metric_name: rate_high, expression: max(confidence_high), verbose_name: 95% high}
  - {metric_name: usual_rate, expression: max(consequent_support), verbose_name: On all receipts}
database_uuid: f8288953-2885-5aeb-a579-f5c460e61bf7
uuid: afa3df55-598d-516f-9a21-c4cf36088ef3
version: 1.0.0
