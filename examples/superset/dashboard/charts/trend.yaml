slice_name: The chosen rule's trend
description: Its confidence in each kept version, against the share of all receipts.
viz_type: echarts_timeseries_line
params:
  viz_type: echarts_timeseries_line
  x_axis: version
  xAxisForceCategorical: true
  x_axis_sort: version
  x_axis_sort_asc: true
  x_axis_title: Version
  x_axis_title_margin: 30
  metrics: [rate, rate_low, rate_high, usual_rate]
  row_limit: 10000
  y_axis_format: .1~%
  markerEnabled: true
  markerSize: 7
  show_legend: true
  legendType: plain
  rich_tooltip: true
  showTooltipTotal: false
  showTooltipPercentage: false
dataset_uuid: afa3df55-598d-516f-9a21-c4cf36088ef3
uuid: 762db1b3-c62e-53bb-9f25-a02a8ca170b4
version: 1.0.0
