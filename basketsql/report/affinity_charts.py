"""Charts of what sold together. A mark's `customdata` lists the ids of its items."""

import math

import plotly.graph_objects as go

from basketsql.report.arranging import clustered
from basketsql.report.content import Content, Pair, Record
from basketsql.report.theme import INK, NAVY, figure, hover, label, lift_bar
from basketsql.report.wording import percent, times
from basketsql.text import counted

APART_TO_TOGETHER = ["#a8500a", "#f0ac63", "#fdfbf6", "#6aa6d8", NAVY]
WEAK_TO_STRONG = ["#f3d27a", "#8fc4b4", "#3f8fc0", "#1f5599", "#151f4f"]
NO_FIGURE = "#ececec"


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
    powers = [[pair and round(math.log2(pair.lift), 2) for pair in row] for row in grid]
    # Past sixteen times, one pair would wash out all the others.
    reach = min(math.ceil(max(abs(power or 1) for row in powers for power in row)), 4)

    def words(a: int, b: int, pair: Pair | None) -> str:
        if a == b:
            return item_hover(content.items[a])
        if pair:
            return pair_hover(content, pair)
        seldom = f"Together on fewer than {counted(content.run.min_count, 'receipt')}"
        return hover(f"{content.items[a]['name']} + {content.items[b]['name']}", seldom)

    cells = go.Heatmap(
        z=powers,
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
    rare = [
        (x, y) for y, row in enumerate(grid) for x, pair in enumerate(row) if x != y and not pair
    ]
    crosses = go.Scatter(
        x=[x for x, _ in rare],
        y=[y for _, y in rare],
        mode="markers",
        marker={"symbol": "x-thin", "size": 5, "line": {"color": "#8a8f96", "width": 1}},
        hoverinfo="skip",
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
        [cells, crosses],
        max(len(order) * (name_width // 3 + 11), 160) + name_room + 110,
        plot_bgcolor=NO_FIGURE,
        xaxis=axis | {"tickangle": -90, "range": [-0.5, len(order) - 0.5]},
        yaxis=axis | {"range": [len(order) - 0.5, -0.5]},
    )


def _spread(values: list[float]) -> float:
    return max(values) / min(values)


def item_hover(item: Record) -> str:
    return hover(item["name"], counted(item["receipts"], "receipt"))


def pair_hover(content: Content, pair: Pair) -> str:
    return hover(
        f"{content.items[pair.a]['name']} + {content.items[pair.b]['name']}",
        f"{counted(pair.receipts, 'receipt')}, lift {times(pair.lift)}",
    )
