"""The look that the charts share, and item names as Plotly text."""

import html
import math
import textwrap
import unicodedata
from typing import Any

import plotly.graph_objects as go

from basketsql.text import printable

# Blue against orange stays apart under every common kind of colour blindness.
BLUE = "#1f66ad"
NAVY = "#12355b"
PALE_BLUE = "#a9cbea"
ORANGE = "#d9791c"
INK = "#1c2733"
MUTED = "#5a6775"
GRID = "#e8ecf0"
FONT = "system-ui, 'Segoe UI', Roboto, 'Helvetica Neue', Arial, sans-serif"


def figure(traces: list[Any], height: int, **layout: Any) -> go.Figure:
    axis = {
        "fixedrange": True,
        "automargin": True,
        "showgrid": False,
        "ticks": "",
        "zeroline": False,
        "gridcolor": GRID,
        "title": {"standoff": 10, "font": {"size": 12}},
    }
    shared = {
        "template": {"layout": {"xaxis": axis, "yaxis": axis}},
        "height": height,
        "font": {"family": FONT, "size": 12, "color": MUTED},
        "margin": {"l": 4, "r": 4, "t": 8, "b": 4},
        "paper_bgcolor": "white",
        "plot_bgcolor": "white",
        "showlegend": False,
        "dragmode": False,
        "hovermode": "closest",
        "hoverlabel": {
            "bgcolor": INK,
            "bordercolor": INK,
            "align": "left",
            "font": {"family": FONT, "color": "white", "size": 13},
        },
    }
    return go.Figure(traces, shared | layout)


def lift_bar(low: float, high: float) -> dict[str, Any]:
    """The legend above a chart whose colours are log2 of lift, from `low` to `high`."""
    step = math.ceil((high - low) / 6) or 1
    powers = range(math.ceil(low / step) * step, math.floor(high) + 1, step)
    return {
        "orientation": "h",
        "thickness": 10,
        "lenmode": "pixels",
        "len": 250,
        "x": 1,
        "xanchor": "right",
        "y": 1,
        "yanchor": "bottom",
        "outlinewidth": 0,
        "title": {"text": "Lift: times as often as chance", "side": "top", "font": {"size": 12}},
        "tickangle": 0,
        "tickvals": list(powers),
        "ticktext": [f"{2**power:,}" if power >= 0 else f"1/{2**-power:,}" for power in powers],
    }


def label(name: str, width: int = 40, lines: int = 1) -> str:
    """A name cut to fit. Plotly reads tags in text, and a notebook reads $...$ as mathematics."""
    text = " ".join(printable(name).split())
    if any(unicodedata.east_asian_width(character) in "WF" for character in text):
        width = width * 3 // 5
    rows = [text] if lines == 1 else textwrap.wrap(text, width)
    rows[lines - 1 :] = [" ".join(rows[lines - 1 :])] if len(rows) >= lines else []
    # Variants of a product differ at the end of their names, so the middle gives way.
    tail = width // 2
    cut = (row if len(row) <= width else f"{row[: width - tail - 1]}…{row[-tail:]}" for row in rows)
    return "<br>".join(html.escape(row, quote=False).replace("$", "&#36;") for row in cut)


def hover(heading: str, *details: str) -> str:
    return "<br>".join([f"<b>{label(heading, 38, lines=6)}</b>", *details])
