"""Charts of what sold together. A mark's `customdata` lists the ids of its items."""

import math
from typing import Any

import plotly.graph_objects as go

from basketsql.report.arranging import clustered, honeycomb
from basketsql.report.content import Content, Pair, Record
from basketsql.report.theme import BLUE, INK, NAVY, figure, hover, label, lift_bar
from basketsql.report.wording import percent, times
from basketsql.text import counted

APART_TO_TOGETHER = ["#a8500a", "#f0ac63", "#fdfbf6", "#6aa6d8", NAVY]
WEAK_TO_STRONG = ["#f3d27a", "#8fc4b4", "#3f8fc0", "#1f5599", "#151f4f"]
NO_FIGURE = "#d5dae0"
# Okabe and Ito's colours. They only set neighbouring groups apart, which the lines do too.
GROUP_COLOURS = [BLUE, "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00"]
ROW_HEIGHT = 104


def scatter(rules: list[Record]) -> go.Figure:
    # The strongest are drawn last, on top.
    rules = sorted(rules, key=lambda rule: rule["lift"])
    powers = [math.log2(rule["lift"]) for rule in rules]
    low, high = min(powers[0], 0), max(powers[-1], 1)
    trace = go.Scatter(
        x=[round(rule["support"], 9) for rule in rules],
        y=[round(rule["confidence"], 4) for rule in rules],
        mode="markers",
        cliponaxis=False,
        marker={
            "size": 7 if len(rules) > 200 else 11,
            "opacity": 0.85,
            "line": {"color": "white", "width": 0.5},
            "color": [round(power, 2) for power in powers],
            "colorscale": WEAK_TO_STRONG,
            "cmin": low,
            "cmax": high,
            "colorbar": lift_bar(low, high),
        },
        customdata=[rule["if_ids"] + rule["then_ids"] for rule in rules],
        hoverinfo="text",
        hovertext=[
            hover(
                f"{rule['antecedent']} → {rule['consequent']}",
                f"{counted(rule['support_count'], 'receipt')}, {percent(rule['confidence'])}"
                f" confidence, lift {times(rule['lift'])}",
            )
            for rule in rules
        ],
    )
    return figure(
        [trace],
        480,
        xaxis={
            "title": "Support: share of all receipts",
            "type": "log",
            "dtick": "D2" if _spread(trace.x) > 4 else None,
            "tickformat": ".3~p",
            "showgrid": True,
        },
        yaxis={"title": "Confidence: how often it holds", "tickformat": ".0%", "showgrid": True},
    )


def heat_map(content: Content, item_count: int, name_width: int) -> go.Figure:
    order = clustered(content.top_items[:item_count], content.top_pairs)
    pairs = {frozenset((pair.a, pair.b)): pair for pair in content.top_pairs}
    grid = [[pairs.get(frozenset((a, b))) for b in order] for a in order]
    # Past sixteen times, one pair would wash out all the others.
    reach = min(max(1, *(math.ceil(abs(math.log2(pair.lift))) for pair in pairs.values())), 4)

    def words(a: int, b: int, pair: Pair | None) -> str:
        if a == b:
            return _item_hover(content.items[a])
        if pair:
            return _pair_hover(content, pair)
        rare = f"Together on fewer than {counted(content.run.min_count, 'receipt')}"
        return hover(f"{content.items[a]['name']} + {content.items[b]['name']}", rare)

    cells = go.Heatmap(
        z=[[pair and round(math.log2(pair.lift), 2) for pair in row] for row in grid],
        zmin=-reach,
        zmax=reach,
        colorscale=APART_TO_TOGETHER,
        colorbar=lift_bar(-reach, reach),
        xgap=1,
        ygap=1,
        customdata=[[sorted({a, b}) for b in order] for a in order],
        hoverinfo="text",
        hovertext=[
            [words(a, b, pair) for b, pair in zip(order, row, strict=True)]
            for a, row in zip(order, grid, strict=True)
        ],
    )
    names = [label(content.items[item]["name"], name_width) for item in order]
    axis = {
        "tickvals": list(range(len(order))),
        "ticktext": names,
        "tickfont": {"color": INK, "size": 11},
        "ticklabelstandoff": 4,
    }
    name_room = 6 * min(name_width, max(map(len, names)))
    return figure(
        [cells],
        max(len(order) * (name_width // 3 + 11), 160) + name_room + 70,
        plot_bgcolor=NO_FIGURE,
        xaxis=axis | {"tickangle": -90},
        yaxis=axis | {"autorange": "reversed"},
    )


def network(content: Content, groups: list[list[Pair]], columns: int, name_width: int) -> go.Figure:
    places = honeycomb(groups, columns)
    colours: dict[int, str] = {}
    lines = []
    strongest = max(link.lift for links in groups for link in links)
    for number, links in enumerate(groups):
        colour = GROUP_COLOURS[number % len(GROUP_COLOURS)]
        for link in links:
            colours[link.a] = colours[link.b] = colour
            width = 1.5 + 5.5 * math.log(link.lift) / math.log(strongest)
            lines.append(_link(content, link, places, {"color": colour, "width": width}))
    items = [content.items[item] for item in places]
    most = max(item["receipts"] for item in items)
    xs, ys = zip(*places.values(), strict=True)
    dots = go.Scatter(
        x=xs,
        y=ys,
        mode="markers+text",
        marker={
            "size": [12 + 18 * math.sqrt(item["receipts"] / most) for item in items],
            "color": [colours[item] for item in places],
            "opacity": 1,
            "line": {"color": "white", "width": 2},
        },
        text=[label(item["name"], name_width, lines=3) for item in items],
        textposition="bottom center",
        textfont={"color": INK, "size": 11, "shadow": ", ".join(["0 0 3px white"] * 5)},
        cliponaxis=False,
        customdata=[[item] for item in places],
        hoverinfo="text",
        hovertext=[_item_hover(item) for item in items],
    )
    middle = (min(xs) + max(xs)) / 2
    return figure(
        [*lines, dots],
        round(ROW_HEIGHT * (max(ys) - min(ys) + 0.9)) + 12,
        xaxis={"visible": False, "range": [middle - columns, middle + columns]},
        yaxis={"visible": False, "range": [max(ys) + 0.65, min(ys) - 0.25]},
    )


def _link(
    content: Content, link: Pair, places: dict[int, tuple[int, int]], line: dict[str, Any]
) -> go.Scatter:
    """The middle point is there to be hovered over."""
    (x0, y0), (x1, y1) = places[link.a], places[link.b]
    return go.Scatter(
        x=[x0, (x0 + x1) / 2, x1],
        y=[y0, (y0 + y1) / 2, y1],
        mode="lines",
        line=line,
        opacity=0.35,
        customdata=[[link.a], [link.a, link.b], [link.b]],
        hoverinfo="text",
        hovertext=["", _pair_hover(content, link), ""],
    )


def _spread(values: list[float]) -> float:
    return max(values) / min(values)


def _item_hover(item: Record) -> str:
    return hover(item["name"], counted(item["receipts"], "receipt"))


def _pair_hover(content: Content, pair: Pair) -> str:
    return hover(
        f"{content.items[pair.a]['name']} + {content.items[pair.b]['name']}",
        f"{counted(pair.receipts, 'receipt')}, lift {times(pair.lift)}",
    )
