dashboard_title: $title
published: true
uuid: f0a099cc-f656-5c5a-b012-17fe1967c291
version: 1.0.0

metadata:
  cross_filters_enabled: false
  label_colors: {rate: '#1F6FB2', rate_low: '#B5D3EC', rate_high: '#B5D3EC', usual_rate: '#8C8C8C'}
  # `excluded` holds the chartIds, from the layout below, that a filter leaves alone.
  native_filter_configuration:
    - id: NATIVE_FILTER-run
      name: Run
      description: A run that was mined with --name.
      type: NATIVE_FILTER
      filterType: filter_select
      targets: [{datasetUuid: a9fb40cb-9ff0-5f5d-a48a-0dcfa6991d78, column: {name: run_name}}]
      cascadeParentIds: []
      scope: {rootPath: [ROOT_ID], excluded: [6]}
      requiredFirst: true
      defaultDataMask: {extraFormData: {}, filterState: {}, ownState: {}}
      controlValues:
        multiSelect: false
        creatable: false
        sortAscending: true
        enableEmptyFilter: true
        defaultToFirstItem: true
    - id: NATIVE_FILTER-product
      name: Product
      description: Those with a partner in this run.
      type: NATIVE_FILTER
      filterType: filter_select
      targets: [{datasetUuid: 5c33da02-0585-5903-a928-ebe5f0ec74b7, column: {name: product}}]
      cascadeParentIds: [NATIVE_FILTER-run]
      scope: {rootPath: [ROOT_ID], excluded: [1, 2, 4, 5]}
      sortMetric: best_score
      defaultDataMask: {extraFormData: {}, filterState: {}, ownState: {}}
      controlValues:
        multiSelect: false
        creatable: false
        sortAscending: false
        searchAllOptions: true
    - id: NATIVE_FILTER-rule
      name: Rule
      description: The finding or partner whose trend is shown.
      type: NATIVE_FILTER
      filterType: filter_select
      targets: [{datasetUuid: afa3df55-598d-516f-9a21-c4cf36088ef3, column: {name: rule}}]
      cascadeParentIds: [NATIVE_FILTER-run, NATIVE_FILTER-product]
      scope: {rootPath: [ROOT_ID], excluded: [1, 2, 3, 6]}
      sortMetric: first_place
      requiredFirst: true
      defaultDataMask: {extraFormData: {}, filterState: {}, ownState: {}}
      controlValues:
        multiSelect: false
        creatable: false
        sortAscending: true
        enableEmptyFilter: true
        defaultToFirstItem: true
        searchAllOptions: true
    - id: NATIVE_FILTER-category
      name: Category
      description: Narrows the range.
      type: NATIVE_FILTER
      filterType: filter_select
      targets: [{datasetUuid: 07cb0cb5-e1f1-5da5-add7-6091b8672da0, column: {name: category}}]
      cascadeParentIds: []
      scope: {rootPath: [ROOT_ID], excluded: [1, 2, 3, 4, 5]}
      defaultDataMask: {extraFormData: {}, filterState: {}, ownState: {}}
      controlValues:
        multiSelect: false
        creatable: false
        sortAscending: true
        searchAllOptions: true

position:
  DASHBOARD_VERSION_KEY: v2
  ROOT_ID: {id: ROOT_ID, type: ROOT, children: [GRID_ID]}
  GRID_ID:
    {id: GRID_ID, type: GRID, parents: [ROOT_ID],
     children: [ROW-run, ROW-findings, ROW-trend, ROW-partners, ROW-range, ROW-terms]}
  ROW-run:
    {id: ROW-run, type: ROW, children: [CHART-run], parents: [ROOT_ID, GRID_ID],
     meta: {background: BACKGROUND_TRANSPARENT}}
  CHART-run:
    {id: CHART-run, type: CHART, children: [], parents: [ROOT_ID, GRID_ID, ROW-run],
     meta: {chartId: 1, uuid: 5aec8670-154b-5862-9cc1-cda4583a30d0, width: 12, height: 18}}
  ROW-findings:
    {id: ROW-findings, type: ROW, children: [CHART-findings], parents: [ROOT_ID, GRID_ID],
     meta: {background: BACKGROUND_TRANSPARENT}}
  CHART-findings:
    {id: CHART-findings, type: CHART, children: [], parents: [ROOT_ID, GRID_ID, ROW-findings],
     meta: {chartId: 2, uuid: 436ac8ef-59f9-5f98-9146-e84182f50a8b, width: 12, height: 56}}
  ROW-trend:
    {id: ROW-trend, type: ROW, children: [CHART-trend, CHART-versions], parents: [ROOT_ID, GRID_ID],
     meta: {background: BACKGROUND_TRANSPARENT}}
  CHART-trend:
    {id: CHART-trend, type: CHART, children: [], parents: [ROOT_ID, GRID_ID, ROW-trend],
     meta: {chartId: 4, uuid: 762db1b3-c62e-53bb-9f25-a02a8ca170b4, width: 5, height: 50}}
  CHART-versions:
    {id: CHART-versions, type: CHART, children: [], parents: [ROOT_ID, GRID_ID, ROW-trend],
     meta: {chartId: 5, uuid: 4f7e6ddc-9465-5998-ac1e-041bd86caacd, width: 7, height: 50}}
  ROW-partners:
    {id: ROW-partners, type: ROW, children: [CHART-partners], parents: [ROOT_ID, GRID_ID],
     meta: {background: BACKGROUND_TRANSPARENT}}
  CHART-partners:
    {id: CHART-partners, type: CHART, children: [], parents: [ROOT_ID, GRID_ID, ROW-partners],
     meta: {chartId: 3, uuid: 1e7a66e4-7588-5ac3-9c4f-35d736021893, width: 12, height: 62}}
  ROW-range:
    {id: ROW-range, type: ROW, children: [CHART-range], parents: [ROOT_ID, GRID_ID],
     meta: {background: BACKGROUND_TRANSPARENT}}
  CHART-range:
    {id: CHART-range, type: CHART, children: [], parents: [ROOT_ID, GRID_ID, ROW-range],
     meta: {chartId: 6, uuid: 55b777cf-ed1e-5516-9a09-615ae6d10c23, width: 12, height: 62}}
  ROW-terms:
    {id: ROW-terms, type: ROW, children: [MARKDOWN-terms], parents: [ROOT_ID, GRID_ID],
     meta: {background: BACKGROUND_TRANSPARENT}}
  MARKDOWN-terms:
    id: MARKDOWN-terms
    type: MARKDOWN
    children: []
    parents: [ROOT_ID, GRID_ID, ROW-terms]
    meta:
      width: 12
      height: 32
      code: |
        **How to read this**

        - **Together:** receipts with both. **Range:** the same for variants of one thing, such as two flavours.
        - **Confidence:** of the receipts with the first product, the share that also have the second.
        - **Lift:** that share over the second product's share of all receipts. **Adjusted lift** also allows for the sizes of baskets. 1 means no link.
        - **Buyers:** different customers who took both. A receipt with no customer counts as one.
        - Findings and partners leave out postage and the like, and whatever chance or a few buyers could explain. An empty table means that nothing is left.
        - Each refresh makes a **version**. A move within the 95% lines may be chance. A gap means too few receipts in that version.
        - **N/A** in the range: those amounts, costs, discounts or categories were not loaded.
