"""Which charts a report has. One with no data is left out."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from basketsql.report.charts import affinity, review, sales
from basketsql.report.charts.arranging import linked_groups
from basketsql.report.charts.network import network
from basketsql.report.charts.theme import BLUE, ORANGE, Figure
from basketsql.report.content import Content

if TYPE_CHECKING:
    import plotly.graph_objects as go

TITLES = {
    "basket_sizes": "Basket sizes",
    "best_sellers": "Best sellers, by receipts",
    "worst_sellers": "Worst sellers, by receipts",
    "long_tail": "The long tail",
    "switching": "What customers buy instead, as a share of the first product's switches",
    "partners": "Partner categories, as a share of the category's receipts (a tick: chance)",
    "scatter": "Rules by receipts and confidence (a ring: not beyond chance)",
    "heat_map": "Pairs of the top items (a dot: beyond chance; a cross: too rare to count)",
    "network": "The strongest affinities",
}
TITLE_HEIGHT = 44
FEWEST_MARKS = 5
# Plotly cannot wrap text, so a chart with names is laid out for each of these widths in pixels:
# a small phone, a phone or half a sheet of paper, half a screen, a sheet of paper, and a screen.
WIDTHS = (250, 320, 480, 690, 1000)


def figures_by_width(content: Content) -> dict[str, dict[int, Figure]]:
    """For each chart with enough in it for a page, the figure that serves from each width up."""
    found: dict[str, dict[int, Figure]] = {}
    is_sparse = {
        "scatter": len(content.rules.rows) < FEWEST_MARKS,
        "heat_map": len(content.top_pairs) < 2,
    }
    for name, draw in _charts(content).items():
        if is_sparse.get(name):
            continue
        found[name] = {}
        for width in WIDTHS:
            if (figure := draw(width)) not in found[name].values():
                found[name][width] = figure
    return found


def titled_charts(content: Content) -> "dict[str, go.Figure]":
    """For use away from the page and its headings."""
    import plotly.graph_objects as go

    charts = {name: go.Figure(draw(WIDTHS[-1])) for name, draw in _charts(content).items()}
    return {
        name: chart.update_layout(
            title={"text": TITLES[name], "x": 0.01, "y": 1, "yanchor": "top", "pad": {"t": 12}},
            margin_t=chart.layout.margin.t + TITLE_HEIGHT,
            height=chart.layout.height + TITLE_HEIGHT,
        )
        for name, chart in charts.items()
    }


def _charts(content: Content) -> dict[str, Callable[[int], Figure]]:
    receipts = content.run.transaction_count
    found: dict[str, Callable[[int], Figure]] = {}
    if sold := content.sales:
        found["basket_sizes"] = partial(sales.basket_sizes, sold.basket_sizes, receipts)
        if sold.best_sellers:
            found["best_sellers"] = partial(sales.sellers, sold.best_sellers, receipts, BLUE)
        if (all_items := sold.assortment) and all_items.worst_sellers:
            worst = all_items.worst_sellers
            found["worst_sellers"] = partial(sales.sellers, worst, receipts, ORANGE)
        if all_items and all_items.item_count >= 5:
            found["long_tail"] = _at_any_width(sales.long_tail(all_items.long_tail))
    if content.review and content.review.switches:
        found["switching"] = partial(review.switching, content.review.switches)
    if content.review and content.review.partners:
        found["partners"] = partial(review.partners, content.review.partners)
    if content.rules.rows:
        found["scatter"] = _at_any_width(affinity.scatter(content))
    if content.top_pairs:
        found["heat_map"] = partial(affinity.heat_map, content)
    if groups := linked_groups([pair for pair in content.pairs if pair.is_strong]):
        found["network"] = partial(network, content, groups)
    return found


def _at_any_width(figure: Figure) -> Callable[[int], Figure]:
    return lambda width: figure
