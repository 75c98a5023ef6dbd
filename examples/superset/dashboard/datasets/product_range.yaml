table_name: product_range_$source_id
description: Each product's sales on all loaded receipts.
sql: select * from product_range
columns:
  - {column_name: code, type: VARCHAR, verbose_name: Code}
  - {column_name: product, type: VARCHAR, verbose_name: Product}
  - {column_name: category, type: VARCHAR, verbose_name: Category}
  - {column_name: receipts, type: BIGINT, verbose_name: Receipts}
  - {column_name: receipt_share, type: FLOAT, verbose_name: Of all receipts}
  - {column_name: units, type: FLOAT, verbose_name: Units}
  - {column_name: revenue, type: FLOAT, verbose_name: Revenue}
  - {column_name: margin, type: FLOAT, verbose_name: Margin}
  - {column_name: discount_share, type: FLOAT, verbose_name: Sold on discount}
database_uuid: f8288953-2885-5aeb-a579-f5c460e61bf7
uuid: 07cb0cb5-e1f1-5da5-add7-6091b8672da0
version: 1.0.0
