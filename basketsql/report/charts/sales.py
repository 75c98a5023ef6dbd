"""Charts of what sold: basket sizes, best and worst sellers, and the long tail."""

import math
from typing import Any

from basketsql.report.charts.bars import Bar, named_bars
from basketsql.report.charts.theme import (
    BLUE,
    INK,
    ORANGE,
    PALE_BLUE,
    Figure,
    figure,
    hover,
    text_width,
)
from basketsql.report.records import Record
from basketsql.report.wording import percent
from basketsql.text import counted

HEIGHT = 290
AXIS_ROOM = 80


def basket_sizes(bars: list[Record], receipts: int, width: int) -> Figure:
    names = [
        str(bar["low"]) if bar["low"] == bar["high"] else f"{bar['low']}-{bar['high']}"
        for bar in bars
    ]
    ticks = [*names[:-1], f"{bars[-1]['low']}+" if "-" in names[-1] else names[-1]]
    step = math.ceil((max(map(text_width, ticks)) + 4) * len(bars) / (width - AXIS_ROOM))
    trace = {
        "type": "bar",
        "x": names,
        "y": [bar["receipts"] for bar in bars],
        "marker": {
            "color": [
                BLUE if bar["low"] <= bar["median"] <= bar["high"] else PALE_BLUE for bar in bars
            ]
        },
        "hoverinfo": "text",
        "hovertext": [
            hover([f"Baskets of {name}"], _share_of(bar["receipts"], receipts))
            for name, bar in zip(names, bars, strict=True)
        ],
    }
    return figure(
        [trace],
        HEIGHT,
        bargap=0.15 if len(bars) > 2 else 0.7,
        barcornerradius=3,
        xaxis={
            "type": "category",
            "title": {"text": "Different items"},
            "tickangle": 0,
            "tickvals": names[::step],
            "ticktext": ticks[::step],
        },
        yaxis=_counting_axis("Receipts", max(bar["receipts"] for bar in bars)) | {"showgrid": True},
    )


def sellers(items: list[Record], receipts: int, colour: str, width: int) -> Figure:
    bars = [
        Bar(
            names=[item["name"]],
            length=item["receipts"],
            words=f"{item['receipts']:,}",
            hover=hover([item["name"]], _share_of(item["receipts"], receipts)),
            item_ids=[item["item_id"]] if "item_id" in item else [],
        )
        for item in items
    ]
    # Items that sold once must not get full bars.
    return named_bars(bars, width, colour, least_reach=min(receipts, 10))


def long_tail(points: list[Record]) -> Figure:
    fifth = next(point for point in points if point["is_top_fifth"])
    curve = {
        "type": "scatter",
        "x": [0, *(point["rank"] for point in points)],
        "y": [0, *(point["share"] for point in points)],
        "mode": "lines",
        "line": {"color": BLUE, "width": 2.5},
        "fill": "tozeroy",
        "fillcolor": "rgba(31, 102, 173, 0.1)",
        "hoverinfo": "text",
        "hovertext": ["", *map(_top_share, points)],
    }
    mark = {
        "type": "scatter",
        "x": [fifth["rank"]],
        "y": [fifth["share"]],
        "mode": "markers+text",
        "marker": {"color": ORANGE, "size": 12, "line": {"color": "white", "width": 2}},
        "text": [_top_share(fifth)],
        "textposition": "bottom right",
        "textfont": {"color": INK},
        "hoverinfo": "skip",
    }
    last = points[-1]["rank"]
    return figure(
        [curve, mark],
        HEIGHT,
        hovermode="x",
        xaxis=_counting_axis("Items, best sellers first", last) | {"range": [0, last]},
        yaxis={
            "title": {"text": "Share of all purchases"},
            "tickformat": ".0%",
            "range": [0, 1.03],
            "showgrid": True,
        },
    )


def _counting_axis(title: str, most: int) -> dict[str, Any]:
    """There is no half of a receipt or an item."""
    return {"title": {"text": title}, "tickformat": ",~r"} | ({"dtick": 1} if most < 8 else {})


def _share_of(count: int, receipts: int) -> str:
    return f"{counted(count, 'receipt')} ({percent(count / receipts)})"


def _top_share(point: Record) -> str:
    return f"Top {counted(point['rank'], 'item')}: {percent(point['share'])}"
