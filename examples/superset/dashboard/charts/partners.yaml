slice_name: Partners, strongest first
description: What is bought with a product more often than chance explains.
viz_type: table
params:
  viz_type: table
  query_mode: raw
  all_columns: [product, partner, support_count, customers, confidence, lift, adjusted_lift]
  order_by_cols: ['["score", false]', '["confidence", false]', '["product", true]', '["partner", true]']
  # Pages come from the database, so that no row is cut off.
  server_pagination: true
  server_page_length: 10
  include_search: true
  row_limit: 500000
  allow_render_html: false  # A product's name is text.
  show_cell_bars: false
  color_pn: false
  column_config:
    support_count: {d3NumberFormat: ',d', d3SmallNumberFormat: ',d'}
    customers: {d3NumberFormat: ',d', d3SmallNumberFormat: ',d'}
    confidence: {d3NumberFormat: '.1%', d3SmallNumberFormat: '.1%'}
    lift: {d3NumberFormat: ',.2f', d3SmallNumberFormat: ',.2f'}
    adjusted_lift: {d3NumberFormat: ',.2f', d3SmallNumberFormat: ',.2f'}
dataset_uuid: 5c33da02-0585-5903-a928-ebe5f0ec74b7
uuid: 1e7a66e4-7588-5ac3-9c4f-35d736021893
version: 1.0.0
