"""Charts of what sold together. A mark's `customdata` lists the ids of its items."""

import math
from typing import Any

from basketsql.report.charts.arranging import clustered
from basketsql.report.charts.theme import (
    INK,
    LINE_HEIGHT,
    NAVY,
    Figure,
    as_text,
    chance_bar,
    colour_scale,
    figure,
    hover,
    text_width,
    wrapped,
)
from basketsql.report.content import Content
from basketsql.report.records import Pair, Record
from basketsql.report.wording import percent, times
from basketsql.text import counted

APART_TO_TOGETHER = ["#a8500a", "#f0ac63", "#fdfbf6", "#6aa6d8", NAVY]
WEAK_TO_STRONG = ["#f3d27a", "#8fc4b4", "#3f8fc0", "#1f5599", "#151f4f"]
NO_FIGURE = "#ececec"
MOST_DOTS = 2_000
# In pixels.
PLOT_HEIGHT, AXIS_ROOM, LEGEND_ROOM = 360, 56, 70
# By the chart's least width: its items, and the pixels and lines for a row's name.
HEAT_MAP_SIZES = {
    0: (8, 136, 4),
    320: (10, 150, 4),
    480: (16, 190, 3),
    690: (24, 280, 2),
    1000: (30, 340, 1),
}


def scatter(content: Content) -> Figure:
    # The strongest are drawn last, on top.
    rules = sorted(
        content.rules.rows[:MOST_DOTS],
        key=lambda rule: (bool(rule["is_significant"]), rule["adjusted_lift"] or 1),
    )
    powers = [math.log2(rule["adjusted_lift"] or 1) for rule in rules]
    # A few rules on a handful of receipts would otherwise take up the whole scale.
    low, high = max(min(*powers, 0), -2), min(max(*powers, 1), 6)
    counts = [rule["support_count"] for rule in rules]
    trace = {
        "type": "scatter",
        "x": counts,
        "y": [round(rule["confidence"], 4) for rule in rules],
        "mode": "markers",
        "cliponaxis": False,
        "marker": {
            "size": 7 if len(rules) > 200 else 11,
            "symbol": ["circle" if rule["is_significant"] else "circle-open" for rule in rules],
            "opacity": 0.85,
            "line": {"color": "white", "width": 1 if len(rules) > 200 else 2},
            "color": [round(power, 2) for power in powers],
            "colorscale": colour_scale(WEAK_TO_STRONG),
            "cmin": low,
            "cmax": high,
            "colorbar": chance_bar(low, high, AXIS_ROOM / PLOT_HEIGHT),
        },
        "customdata": [rule["if_ids"] + rule["then_ids"] for rule in rules],
        "hoverinfo": "text",
        "hovertext": [_rule_hover(content, rule) for rule in rules],
    }
    highest = min(1.1 * max(rule["confidence"] for rule in rules), 1)
    return figure(
        [trace],
        12 + PLOT_HEIGHT + AXIS_ROOM + LEGEND_ROOM,
        margin={"l": 4, "r": 14, "t": 12, "b": AXIS_ROOM + LEGEND_ROOM},
        xaxis=_receipts_axis(min(counts), max(counts)),
        yaxis={
            "title": {"text": "Confidence: how often it holds"},
            "tickformat": ".0%" if highest > 0.08 else ".2~%",
            "range": [0, highest],
            "showgrid": True,
        },
    )


def _receipts_axis(least: int, most: int) -> dict[str, Any]:
    """Logarithmic, with a few ticks on whole numbers that the rules come near."""
    ticks = [
        tick
        for power in range(len(str(most)))
        for first in ((1, 2, 5) if most > 10 * least else (1, 2, 3, 5, 7))
        if least <= (tick := first * 10**power) <= most
    ]
    if len(ticks) < 2:
        ticks = sorted({least, most})
    return {
        "title": {"text": "Receipts with the rule"},
        "type": "log",
        "range": [math.log10(least) - 0.04, math.log10(most) + 0.04],
        "tickvals": ticks[:: math.ceil(len(ticks) / 5)],
        "tickformat": ",d",
        "showgrid": True,
        "automargin": False,
    }


def heat_map(content: Content, width: int) -> Figure:
    """Where the columns have no room for names, they carry the rows' numbers."""
    count, name_room, most_lines = HEAT_MAP_SIZES[max(w for w in HEAT_MAP_SIZES if w <= width)]
    top_pairs = content.top_pairs
    order = clustered(_paired(content.top_items, top_pairs, count), top_pairs)
    pairs = {frozenset((pair.a, pair.b)): pair for pair in top_pairs}
    grid = [[pairs.get(frozenset((a, b))) for b in order] for a in order]
    powers = [[pair and round(math.log2(pair.adjusted_lift), 2) for pair in row] for row in grid]
    # Past sixteen times, one pair would wash out all the others.
    reach = min(math.ceil(max(abs(power or 1) for row in powers for power in row)), 4)

    def words(a: int, b: int, pair: Pair | None) -> str:
        if a == b:
            return item_hover(content.items[a])
        if pair:
            return pair_hover(content, pair)
        seldom = f"Together on under {counted(content.run.min_count, 'receipt')}"
        return hover([content.items[a]["name"], f"+ {content.items[b]['name']}"], seldom)

    cells = {
        "type": "heatmap",
        "z": powers,
        "zmin": -reach,
        "zmax": reach,
        "colorscale": colour_scale(APART_TO_TOGETHER),
        "xgap": 1,
        "ygap": 1,
        "customdata": [[sorted({a, b}) for b in order] for a in order],
        "hoverinfo": "text",
        "hovertext": [
            [words(a, b, pair) for b, pair in zip(order, row, strict=True)]
            for a, row in zip(order, grid, strict=True)
        ],
    }
    places = [(x, y, pair) for y, row in enumerate(grid) for x, pair in enumerate(row) if x != y]
    crosses = _marks(
        [(x, y) for x, y, pair in places if not pair],
        {"symbol": "x-thin", "size": 5, "line": {"color": "#8a8f96", "width": 1}},
    )
    dots = _marks(
        [(x, y) for x, y, pair in places if pair and pair.is_significant],
        {"size": 6, "color": "white", "line": {"color": NAVY, "width": 1}},
    )
    is_numbered = most_lines > 1
    numbers = [str(number) for number in range(1, len(order) + 1)]
    names = [
        wrapped(f"{number}. " * is_numbered + content.items[item]["name"], name_room, most_lines)
        for number, item in zip(numbers, order, strict=True)
    ]
    rows = list(map(as_text, names))
    left = max(text_width(line) for lines in names for line in lines) + 8
    top = 24 if is_numbered else left
    axis = {
        "tickvals": list(range(len(order))),
        "tickfont": {"color": INK},
        "ticklabelstandoff": 4,
        "automargin": False,
    }
    row_height = max(LINE_HEIGHT * max(map(len, names)) + 1, 22, 160 // len(order))
    height = len(order) * row_height
    return figure(
        [cells | {"colorbar": chance_bar(-reach, reach, 12 / height)}, crosses, dots],
        height + top + LEGEND_ROOM,
        margin={"l": left, "r": 2, "t": top, "b": LEGEND_ROOM},
        plot_bgcolor=NO_FIGURE,
        xaxis=axis
        | {
            "side": "top",
            "ticktext": numbers if is_numbered else rows,
            "tickangle": 0 if is_numbered else -90,
            "range": [-0.5, len(order) - 0.5],
        },
        yaxis=axis | {"ticktext": rows, "range": [len(order) - 0.5, -0.5]},
    )


def _paired(items: list[int], pairs: list[Pair], count: int) -> list[int]:
    """The first items that pair with one another. Any other would be a row of crosses."""
    rank = {item: place for place, item in enumerate(items)}
    chosen: set[int] = set()
    for pair in sorted(pairs, key=lambda pair: sorted((rank[pair.a], rank[pair.b]), reverse=True)):
        if len(chosen | {pair.a, pair.b}) <= count:
            chosen |= {pair.a, pair.b}
    return [item for item in items if item in chosen]


def _marks(places: list[tuple[int, int]], marker: dict[str, Any]) -> dict[str, Any]:
    return {
        "type": "scatter",
        "x": [x for x, _ in places],
        "y": [y for _, y in places],
        "mode": "markers",
        "marker": marker,
        "hoverinfo": "skip",
    }


def item_hover(item: Record) -> str:
    return hover([item["name"]], counted(item["receipts"], "receipt"))


def pair_hover(content: Content, pair: Pair) -> str:
    return hover(
        [content.items[pair.a]["name"], f"+ {content.items[pair.b]['name']}"],
        f"{counted(pair.receipts, 'receipt')}, lift {times(pair.lift)}",
        _against_chance(pair.adjusted_lift, pair.is_significant),
    )


def _rule_hover(content: Content, rule: Record) -> str:
    names = [
        f"{'+ ' if place else start}{content.items[item]['name']}"
        for start, side in (("", rule["if_ids"]), ("→ ", rule["then_ids"]))
        for place, item in enumerate(side)
    ]
    return hover(
        names,
        f"{counted(rule['support_count'], 'receipt')}, {percent(rule['confidence'])} confidence",
        _against_chance(rule["adjusted_lift"] or 1, rule["is_significant"]),
    )


def _against_chance(adjusted_lift: float, is_significant: bool | None) -> str:
    doubt = "<br>Not beyond chance" if adjusted_lift > 1 and not is_significant else ""
    return f"{times(adjusted_lift)} as often as chance{doubt}"
