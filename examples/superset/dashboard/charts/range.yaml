slice_name: The range, on all loaded receipts
description: Each product's sales, whichever run is chosen.
viz_type: table
params:
  viz_type: table
  query_mode: raw
  all_columns: [product, code, category, receipts, receipt_share, units, revenue, margin, discount_share]
  order_by_cols: ['["receipts", false]', '["code", true]']
  # Pages come from the database, so that no row is cut off.
  server_pagination: true
  server_page_length: 10
  include_search: true
  row_limit: 500000
  allow_render_html: false  # A product's name is text.
  show_cell_bars: false
  color_pn: false
  column_config:
    receipts: {d3NumberFormat: ',d', d3SmallNumberFormat: ',d'}
    receipt_share: {d3NumberFormat: '.1%', d3SmallNumberFormat: '.1%'}
    units: {d3NumberFormat: ',.2~f', d3SmallNumberFormat: ',.2~f'}
    revenue: {d3NumberFormat: ',.2f', d3SmallNumberFormat: ',.2f'}
    margin: {d3NumberFormat: ',.2f', d3SmallNumberFormat: ',.2f'}
    discount_share: {d3NumberFormat: '.0%', d3SmallNumberFormat: '.0%'}
dataset_uuid: 07cb0cb5-e1f1-5da5-add7-6091b8672da0
uuid: 55b777cf-ed1e-5516-9a09-615ae6d10c23
version: 1.0.0
