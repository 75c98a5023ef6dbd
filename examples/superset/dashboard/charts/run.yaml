slice_name: This run
description: What the findings and partners were counted on.
viz_type: table
params:
  viz_type: table
  query_mode: raw
  all_columns: [run_name, version, mined, scope, transaction_count, min_count]
  order_by_cols: ['["run_id", false]']
  row_limit: 1000
  allow_render_html: false  # A product's name is text.
  show_cell_bars: false
  color_pn: false
  column_config:
    transaction_count: {d3NumberFormat: ',d', d3SmallNumberFormat: ',d'}
    min_count: {d3NumberFormat: ',d', d3SmallNumberFormat: ',d'}
dataset_uuid: a9fb40cb-9ff0-5f5d-a48a-0dcfa6991d78
uuid: 5aec8670-154b-5862-9cc1-cda4583a30d0
version: 1.0.0
