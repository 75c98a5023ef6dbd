"""The look that the charts share, and item names as Plotly text."""

import html
import math
import textwrap
import unicodedata
from functools import lru_cache
from typing import Any

# Plotly's own JSON. Its classes take longer to import and fill than all the rest of a small report.
Figure = dict[str, Any]

# Blue against orange stays apart under every common kind of colour blindness.
BLUE = "#1f66ad"
NAVY = "#12355b"
PALE_BLUE = "#a9cbea"
ORANGE = "#d9791c"
INK = "#1c2733"
MUTED = "#5a6775"
GRID = "#e8ecf0"
FONT = "system-ui, 'Segoe UI', Roboto, 'Helvetica Neue', Arial, sans-serif"
# In pixels: 9 pt on paper, and the distance that Plotly puts between its lines.
TEXT_SIZE, LINE_HEIGHT = 12, 16


def figure(traces: list[dict[str, Any]], height: int, **layout: Any) -> Figure:
    axis = {
        "fixedrange": True,
        "automargin": True,
        "showgrid": False,
        "ticks": "",
        "zeroline": False,
        "gridcolor": GRID,
        "title": {"standoff": 10, "font": {"size": TEXT_SIZE}},
    }
    shared = {
        "template": {"layout": {"xaxis": axis, "yaxis": axis}},
        "height": height,
        "font": {"family": FONT, "size": TEXT_SIZE, "color": MUTED},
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
            "font": {"family": FONT, "color": "white", "size": TEXT_SIZE},
        },
    }
    return {"data": traces, "layout": shared | layout}


def colour_scale(colours: list[str]) -> list[tuple[float, str]]:
    return [(place / (len(colours) - 1), colour) for place, colour in enumerate(colours)]


def chance_bar(low: float, high: float, drop: float) -> dict[str, Any]:
    """The legend under a chart whose colours are log2 of adjusted lift, from `low` to `high`.

    `drop` is its distance from the plot, as a share of the plot's height.
    """
    step = math.ceil((high - low) / 5) or 1
    powers = range(math.ceil(low / step) * step, math.floor(high) + 1, step)
    return {
        "orientation": "h",
        "thickness": 10,
        "lenmode": "pixels",
        "len": 230,
        "x": 1,
        "xanchor": "right",
        "xpad": 8,
        "y": -drop,
        "yanchor": "top",
        "ypad": 0,
        "outlinewidth": 0,
        "title": {
            "text": "Times as often as chance",
            "side": "bottom",
            "font": {"size": TEXT_SIZE},
        },
        "tickangle": 0,
        "tickvals": list(powers),
        "ticktext": [f"{2**power:,}" if power >= 0 else f"1/{2**-power:,}" for power in powers],
    }


def text_width(text: str) -> int:
    """In pixels, for DejaVu Sans, the widest font that a browser is likely to pick."""
    return math.ceil(sum(map(_character_width, text)))


def _character_width(character: str) -> float:
    if character in " iljtfrIJ.,:;'!()/-":
        return 4.6
    if character in "MWmw@%…→" or unicodedata.east_asian_width(character) in "WF":
        return 12
    return 8.4 if character.isupper() or character in "&+#" else 7.6


@lru_cache(maxsize=4096)
def wrapped(name: str, width: int, most_lines: int) -> tuple[str, ...]:
    """A name in lines of at most `width` pixels. Only one that needs too many loses its middle."""
    text = " ".join(name.split())
    if text_width(text) <= width:
        return (text,)
    for characters in range(len(text) * width // text_width(text) + 2, 1, -1):
        rows = textwrap.wrap(text, characters)
        if len(rows) > most_lines:
            # Variants of a product differ at the end of their names, where a code stands too.
            rest, tail = " ".join(rows[most_lines - 1 :]), characters * 2 // 3
            rows[most_lines - 1 :] = [f"{rest[: characters - tail - 1]}…{rest[-tail:]}"]
        if max(map(text_width, rows)) <= width:
            break
    return tuple(rows)


def as_text(lines: tuple[str, ...]) -> str:
    """Plotly reads tags in text, and a notebook reads $...$ as mathematics."""
    return "<br>".join(html.escape(line, quote=False).replace("$", "&#36;") for line in lines)


def hover(names: list[str], *details: str) -> str:
    """Narrow enough for a phone."""
    heading = (f"<b>{as_text(wrapped(name, 200, 4))}</b>" for name in names)
    return "<br>".join([*heading, *details])
