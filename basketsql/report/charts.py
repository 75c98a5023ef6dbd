"""Which charts a run has. One with no data is left out."""

import plotly.graph_objects as go

from basketsql.report import affinity_charts, sales_charts
from basketsql.report.arranging import GROUP_COLUMNS, linked_groups
from basketsql.report.content import HEAT_MAP_ITEMS, Content
from basketsql.report.network_chart import network
from basketsql.report.theme import BLUE, ORANGE

TITLES = {
    "basket_sizes": "Basket sizes",
    "best_sellers": "Best sellers, by receipts",
    "worst_sellers": "Worst sellers, by receipts",
    "long_tail": "The long tail",
    "scatter": "Rules by support, confidence and lift",
    "heat_map": "Pairs of the top items (a cross: too rare to count)",
    "network": "The strongest affinities",
}
TITLE_HEIGHT = 44


def charts(content: Content) -> dict[str, go.Figure]:
    receipts, assortment = content.run.transaction_count, content.assortment
    found = {"basket_sizes": sales_charts.basket_sizes(content.basket_sizes, receipts)}
    if content.best_sellers:
        found["best_sellers"] = sales_charts.sellers(content.best_sellers, receipts, BLUE)
    if assortment and assortment.worst_sellers:
        found["worst_sellers"] = sales_charts.sellers(assortment.worst_sellers, receipts, ORANGE)
    if assortment and assortment.item_count >= 5:
        found["long_tail"] = sales_charts.long_tail(assortment.long_tail)
    if content.rules:
        found["scatter"] = affinity_charts.scatter(content.rules)
    return found | _pair_charts(content, HEAT_MAP_ITEMS, name_width=32, columns=7)


def narrow_charts(content: Content) -> dict[str, go.Figure]:
    """Stand-ins on a phone for the charts that cannot just shrink."""
    return _pair_charts(content, 12, name_width=16, columns=GROUP_COLUMNS, group_count=8)


def titled_charts(content: Content) -> dict[str, go.Figure]:
    """For use away from the page and its headings."""
    return {
        name: chart.update_layout(
            title={"text": TITLES[name], "x": 0.01},
            margin_t=TITLE_HEIGHT,
            height=chart.layout.height + TITLE_HEIGHT,
        )
        for name, chart in charts(content).items()
    }


def _pair_charts(
    content: Content, item_count: int, name_width: int, columns: int, group_count: int | None = None
) -> dict[str, go.Figure]:
    found = {}
    if content.top_pairs:
        found["heat_map"] = affinity_charts.heat_map(content, item_count, name_width)
    if groups := linked_groups(content.strong_pairs)[:group_count]:
        found["network"] = network(content, groups, columns, min(name_width - 3, 16))
    return found
