"""Bars with their names above them, where a long one has room even on a phone."""

from collections.abc import Sequence
from typing import NamedTuple

from basketsql.report.charts.theme import (
    INK,
    LINE_HEIGHT,
    Figure,
    as_text,
    figure,
    text_width,
    wrapped,
)

BAR_HEIGHT = 11
GAP = 12


class Bar(NamedTuple):
    # Each starts a line.
    names: list[str]
    length: float
    # Stands to the right of the bar, on a line that no name shares.
    words: str
    hover: str
    item_ids: Sequence[int] = ()
    # Where a tick crosses the bar.
    usual: float | None = None


def named_bars(bars: list[Bar], width: int, colour: str, least_reach: float = 0) -> Figure:
    """The vertical axis counts pixels, so that a bar takes as much height as its name needs."""
    names = [sum((wrapped(name, width - 12, 3) for name in bar.names), ()) for bar in bars]
    middles, height = [], 0
    for lines in names:
        height += LINE_HEIGHT * len(lines) + BAR_HEIGHT + GAP
        middles.append(height - GAP - BAR_HEIGHT // 2)
    words_room = max(text_width(bar.words) for bar in bars) + 10
    trace = {
        "type": "bar",
        "x": [bar.length for bar in bars],
        "y": middles,
        "orientation": "h",
        "width": BAR_HEIGHT,
        "marker": {"color": colour},
        "customdata": [list(bar.item_ids) for bar in bars],
        "hoverinfo": "text",
        "hovertext": [bar.hover for bar in bars],
    }
    ticks = {
        "type": "scatter",
        "x": [bar.usual for bar in bars],
        "y": middles,
        "mode": "markers",
        "marker": {"symbol": "line-ns", "size": 10, "line": {"color": INK, "width": 2}},
        "hoverinfo": "skip",
    }
    note = {"showarrow": False, "borderpad": 0, "xref": "paper", "xanchor": "left"}
    above = note | {"x": 0, "yanchor": "bottom", "yshift": 7, "align": "left"}
    notes = [
        above | {"y": y, "text": as_text(lines), "font": {"color": INK}}
        for y, lines in zip(middles, names, strict=True)
    ]
    notes += [
        note | {"x": 1, "xshift": 6, "y": y, "yanchor": "middle", "text": bar.words}
        for y, bar in zip(middles, bars, strict=True)
    ]
    return figure(
        [trace, ticks] if bars[0].usual is not None else [trace],
        height + 8,
        margin={"l": 2, "r": words_room, "t": 8, "b": 0},
        barcornerradius=3,
        hovermode="y",
        annotations=notes,
        xaxis={"visible": False, "range": [0, max(least_reach, *(bar.length for bar in bars))]},
        yaxis={"visible": False, "range": [height, 0]},
    )
