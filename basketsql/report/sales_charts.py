"""Charts of what sold: basket sizes, best and worst sellers, and the long tail."""

import plotly.graph_objects as go

from basketsql.report.content import Record
from basketsql.report.theme import BLUE, INK, ORANGE, PALE_BLUE, figure, hover, label
from basketsql.report.wording import percent
from basketsql.text import counted

HEIGHT = 290
SELLER_HEIGHT = 38


def basket_sizes(bars: list[Record], receipts: int) -> go.Figure:
    names = [
        str(bar["low"]) if bar["low"] == bar["high"] else f"{bar['low']}-{bar['high']}"
        for bar in bars
    ]
    ticks = [*names[:-1], f"{bars[-1]['low']}+" if "-" in names[-1] else names[-1]]
    step = 3 if len(bars) > 5 and "-" in names[0] else 2 if len(bars) > 10 else 1
    trace = go.Bar(
        x=names,
        y=[bar["receipts"] for bar in bars],
        marker_color=[
            BLUE if bar["low"] <= bar["median"] <= bar["high"] else PALE_BLUE for bar in bars
        ],
        hoverinfo="text",
        hovertext=[
            hover(f"Baskets of {name}", _share_of(bar["receipts"], receipts))
            for name, bar in zip(names, bars, strict=True)
        ],
    )
    return figure(
        [trace],
        HEIGHT,
        bargap=0.15 if len(bars) > 2 else 0.7,
        barcornerradius=3,
        xaxis={
            "type": "category",
            "title": "Different items in the basket",
            "tickangle": 0,
            "tickfont": {"size": 11},
            "tickvals": names[::step],
            "ticktext": ticks[::step],
        },
        yaxis={"title": "Receipts", "showgrid": True, "tickformat": ",~r"},
    )


def sellers(items: list[Record], receipts: int, colour: str) -> go.Figure:
    """Each name stands above its bar, where a long one has room even on a phone."""
    rows = list(range(len(items)))
    counts = [item["receipts"] for item in items]
    trace = go.Bar(
        x=counts,
        y=rows,
        orientation="h",
        width=0.32,
        marker_color=colour,
        customdata=[[item["item_id"]] if "item_id" in item else [] for item in items],
        hoverinfo="text",
        hovertext=[hover(item["name"], _share_of(item["receipts"], receipts)) for item in items],
    )
    above = {"yanchor": "bottom", "yshift": 6, "showarrow": False, "borderpad": 0, "xref": "paper"}
    names = [
        above | {"x": 0, "y": row, "text": label(item["name"], 35), "font": {"color": INK}}
        for row, item in enumerate(items)
    ]
    figures = [above | {"x": 1, "y": row, "text": f"{n:,}"} for row, n in enumerate(counts)]
    return figure(
        [trace],
        SELLER_HEIGHT * len(items) + 12,
        barcornerradius=3,
        hovermode="y",
        annotations=names + figures,
        # Items that sold once must not get full bars.
        xaxis={"visible": False, "range": [0, max(*counts, min(receipts, 10))]},
        yaxis={"visible": False, "range": [len(items) - 0.7, -0.7]},
    )


def long_tail(points: list[Record]) -> go.Figure:
    fifth = next(point for point in points if point["is_top_fifth"])
    curve = go.Scatter(
        x=[0, *(point["rank"] for point in points)],
        y=[0, *(point["share"] for point in points)],
        mode="lines",
        line={"color": BLUE, "width": 2.5},
        fill="tozeroy",
        fillcolor="rgba(31, 102, 173, 0.1)",
        hoverinfo="text",
        hovertext=["", *map(_top_share, points)],
    )
    mark = go.Scatter(
        x=[fifth["rank"]],
        y=[fifth["share"]],
        mode="markers+text",
        marker={"color": ORANGE, "size": 12, "line": {"color": "white", "width": 2}},
        text=[_top_share(fifth)],
        textposition="bottom right",
        textfont={"color": INK},
        hoverinfo="skip",
    )
    return figure(
        [curve, mark],
        HEIGHT,
        hovermode="x",
        xaxis={
            "title": "Items, best sellers first",
            "range": [0, points[-1]["rank"]],
            "tickformat": ",~r",
        },
        yaxis={
            "title": "Share of all purchases",
            "tickformat": ".0%",
            "range": [0, 1.03],
            "showgrid": True,
        },
    )


def _share_of(count: int, receipts: int) -> str:
    return f"{counted(count, 'receipt')} ({percent(count / receipts)})"


def _top_share(point: Record) -> str:
    return f"Top {counted(point['rank'], 'item')}: {percent(point['share'])}"
