"""The network of the strongest affinities."""

import math

import plotly.graph_objects as go

from basketsql.report.affinity_charts import item_hover, pair_hover
from basketsql.report.arranging import Cell, honeycomb
from basketsql.report.content import Content, Pair
from basketsql.report.theme import BLUE, INK, figure, label

# After Okabe and Ito. They only set neighbouring groups apart, which the lines do too.
GROUP_COLOURS = [BLUE, "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00"]
ROW_HEIGHT = 96
# In rows: the room for a dot alone, and for a dot with its label.
DOT_ROOM, LABEL_ROOM = 0.25, 0.65


def network(content: Content, groups: list[list[Pair]], columns: int, name_width: int) -> go.Figure:
    places = honeycomb(groups, columns)
    links = [link for group in groups for link in group]
    colours = {
        end: GROUP_COLOURS[number % len(GROUP_COLOURS)]
        for number, group in enumerate(groups)
        for link in group
        for end in (link.a, link.b)
    }
    strongest = max(link.lift for link in links)
    lines = [
        go.Scatter(
            x=[places[link.a][0], places[link.b][0]],
            y=[places[link.a][1], places[link.b][1]],
            mode="lines",
            line={"color": colours[link.a], "width": 1.5 + 5.5 * math.log(link.lift, strongest)},
            opacity=0.35,
            hoverinfo="skip",
        )
        for link in links
    ]
    items = [content.items[item] for item in places]
    most = max(item["receipts"] for item in items)
    raised = _labelled_above(places, links)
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
        textposition=["top center" if item in raised else "bottom center" for item in places],
        textfont={"color": INK, "size": 11, "shadow": ", ".join(["0 0 3px white"] * 5)},
        cliponaxis=False,
        customdata=[[item] for item in places],
        hoverinfo="text",
        hovertext=[item_hover(item) for item in items],
    )
    # Plotly hovers over points only, so each line has an unseen one in its middle.
    handles = go.Scatter(
        x=[(places[link.a][0] + places[link.b][0]) / 2 for link in links],
        y=[(places[link.a][1] + places[link.b][1]) / 2 for link in links],
        mode="markers",
        marker_opacity=0,
        customdata=[[link.a, link.b] for link in links],
        hoverinfo="text",
        hovertext=[pair_hover(content, link) for link in links],
    )
    top = min(y - (LABEL_ROOM if item in raised else DOT_ROOM) for item, (_, y) in places.items())
    bottom, middle = max(ys) + LABEL_ROOM, (min(xs) + max(xs)) / 2
    return figure(
        [*lines, dots, handles],
        round(ROW_HEIGHT * (bottom - top)) + 12,
        xaxis={"visible": False, "range": [middle - columns, middle + columns]},
        yaxis={"visible": False, "range": [bottom, top]},
    )


def _labelled_above(places: dict[int, Cell], links: list[Pair]) -> set[int]:
    """The items whose lines run down through a label below them, and that have room above."""
    upper_ends = {
        min(link.a, link.b, key=lambda end: places[end][1])
        for link in links
        if places[link.a][1] != places[link.b][1]
    }
    taken = set(places.values())
    return {
        item
        for item, (x, y) in places.items()
        if item in upper_ends and taken.isdisjoint([(x - 1, y - 1), (x + 1, y - 1)])
    }
