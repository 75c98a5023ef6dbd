"""The network of the strongest affinities."""

import math

from basketsql.report.charts.affinity import item_hover, pair_hover
from basketsql.report.charts.arranging import GROUP_COLUMNS, Cell, honeycomb
from basketsql.report.charts.theme import BLUE, INK, LINE_HEIGHT, Figure, as_text, figure, wrapped
from basketsql.report.content import Content
from basketsql.report.records import Pair

# After Okabe and Ito. They only set neighbouring groups apart, which the lines do too.
GROUP_COLOURS = [BLUE, "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00"]
# In pixels.
COLUMN_WIDTH, DOT_ROOM = 135, 24
MOST_COLUMNS = 7
GROUPS_ON_A_PHONE = 8


def network(content: Content, groups: list[list[Pair]], width: int) -> Figure:
    columns = min(max(width // COLUMN_WIDTH, GROUP_COLUMNS), MOST_COLUMNS)
    if columns == GROUP_COLUMNS:
        groups = groups[:GROUPS_ON_A_PHONE]
    places = honeycomb(groups, columns)
    links = [link for group in groups for link in group]
    colours = {
        end: GROUP_COLOURS[number % len(GROUP_COLOURS)]
        for number, group in enumerate(groups)
        for link in group
        for end in (link.a, link.b)
    }
    strongest = max(link.adjusted_lift for link in links)
    lines = [
        {
            "type": "scatter",
            "x": [places[link.a][0], places[link.b][0]],
            "y": [places[link.a][1], places[link.b][1]],
            "mode": "lines",
            "line": {
                "color": colours[link.a],
                "width": 1.5 + 5.5 * math.log(link.adjusted_lift, strongest),
            },
            "opacity": 0.35,
            "hoverinfo": "skip",
        }
        for link in links
    ]
    items = [content.items[item] for item in places]
    name_room = width // columns - (2 if columns == GROUP_COLUMNS else 12)
    names = [wrapped(item["name"], name_room, 3 if name_room > 140 else 6) for item in items]
    most = max(item["receipts"] for item in items)
    raised = _labelled_above(places, links)
    xs, ys = zip(*places.values(), strict=True)
    dots = {
        "type": "scatter",
        "x": xs,
        "y": ys,
        "mode": "markers+text",
        "marker": {
            "size": [12 + 18 * math.sqrt(item["receipts"] / most) for item in items],
            "color": [colours[item] for item in places],
            "opacity": 1,
            "line": {"color": "white", "width": 2},
        },
        "text": list(map(as_text, names)),
        "textposition": ["top center" if item in raised else "bottom center" for item in places],
        "textfont": {"color": INK},
        "cliponaxis": False,
        "customdata": [[item] for item in places],
        "hoverinfo": "text",
        "hovertext": [item_hover(item) for item in items],
    }
    # Plotly hovers over points only, so each line has an unseen one in its middle.
    handles = {
        "type": "scatter",
        "x": [(places[link.a][0] + places[link.b][0]) / 2 for link in links],
        "y": [(places[link.a][1] + places[link.b][1]) / 2 for link in links],
        "mode": "markers",
        "marker": {"opacity": 0},
        "customdata": [[link.a, link.b] for link in links],
        "hoverinfo": "text",
        "hovertext": [pair_hover(content, link) for link in links],
    }
    label_room = DOT_ROOM + LINE_HEIGHT * max(map(len, names))
    row_height = max(label_room + DOT_ROOM, 76)
    top = min(
        y - (label_room if item in raised else DOT_ROOM) / row_height
        for item, (_, y) in places.items()
    )
    bottom, middle = max(ys) + label_room / row_height, (min(xs) + max(xs)) / 2
    return figure(
        [*lines, dots, handles],
        round(row_height * (bottom - top)) + 12,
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
