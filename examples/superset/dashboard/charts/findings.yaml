slice_name: Findings
description: The strongest links that chance does not explain, each about other products.
viz_type: table
params:
  viz_type: table
  query_mode: raw
  all_columns: [antecedent, consequent, kind, support_count, customers, confidence, lift, adjusted_lift]
  order_by_cols: ['["place", true]']
  row_limit: 1000
  allow_render_html: false  # A product's name is text.
  show_cell_bars: false
  color_pn: false
  column_config:
    support_count: {d3NumberFormat: ',d', d3SmallNumberFormat: ',d'}
    customers: {d3NumberFormat: ',d', d3SmallNumberFormat: ',d'}
    confidence: {d3NumberFormat: '.1%', d3SmallNumberFormat: '.1%'}
    lift: {d3NumberFormat: ',.2f', d3SmallNumberFormat: ',.2f'}
    adjusted_lift: {d3NumberFormat: ',.2f', d3SmallNumberFormat: ',.2f'}
dataset_uuid: 3410d655-3b4c-5347-b16c-b98c087de5e5
uuid: 436ac8ef-59f9-5f98-9146-e84182f50a8b
version: 1.0.0
