slice_name: The chosen rule, by version
description: N/A means fewer receipts than that version needed for a link.
viz_type: table
params:
  viz_type: table
  query_mode: raw
  all_columns: [version, mined, rule, support_count, confidence, lift]
  order_by_cols: ['["version", false]']
  row_limit: 1000
  allow_render_html: false  # A product's name is text.
  show_cell_bars: false
  color_pn: false
  column_config:
    mined: {columnWidth: 125}
    support_count: {d3NumberFormat: ',d', d3SmallNumberFormat: ',d'}
    confidence: {d3NumberFormat: '.1%', d3SmallNumberFormat: '.1%'}
    lift: {d3NumberFormat: ',.2f', d3SmallNumberFormat: ',.2f'}
dataset_uuid: afa3df55-598d-516f-9a21-c4cf36088ef3
uuid: 4f7e6ddc-9465-5998-ac1e-041bd86caacd
version: 1.0.0
