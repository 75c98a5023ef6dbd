"""Lays a table's text out within a width. Nothing is ever cut: what does not fit goes on below."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import takewhile, zip_longest
from typing import NamedTuple

GAP = "  "
INDENT = "    "
# Names that are wrapped to less than this are hard to read.
NARROWEST_TEXT = 18
_RULE_SIDES = (["antecedent", "consequent"], ["if", "then"])


class Column(NamedTuple):
    header: str
    cells: list[str]
    # Figures lie to the right, and are never wrapped.
    is_figure: bool


def lines_of(columns: Sequence[Column], width: int | None) -> Iterator[str]:
    """Side by side if that fits, else with the names above their figures, else a line a value."""
    natural = [max(map(width_of, [column.header, *column.cells])) for column in columns]
    if width is None or _span(natural) <= width:
        return _joined(_grid(columns, natural))
    if widths := _fitted(columns, width):
        return _joined(_grid(columns, widths))
    names = list(takewhile(lambda column: not column.is_figure, columns[:2]))
    if names and (widths := _fitted(columns[len(names) :], width - len(INDENT))):
        return _stacked(names, _grid(columns[len(names) :], widths), width)
    return _records(columns, width)


def width_of(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(
        0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF")
        for c in text
    )


def wrapped(text: str, width: int) -> list[str]:
    """Broken at spaces where it can be. Unlike textwrap, this knows that some letters are wide."""
    if width_of(text) <= width:
        return [text]
    lines, start, used = [], 0, 0
    for at, letter in enumerate(text):
        used += width_of(letter)
        if used > width and at > start:
            space = text.rfind(" ", start + 1, at + 1)
            lines.append(text[start : space if space > 0 else at])
            start = space + 1 if space > 0 else at
            used = width_of(text[start : at + 1])
    return [*lines, text[start:]] if text[start:] else lines


def _span(widths: Sequence[int]) -> int:
    return sum(widths) + len(GAP) * (len(widths) - 1)


def _fitted(columns: Sequence[Column], width: int) -> list[int] | None:
    """Headers wrap first, and then the widest texts."""
    needed = [max(map(width_of, [*c.header.split(), *c.cells, " "])) for c in columns]
    for most in range(min(max(needed, default=0), width), 0, -1):
        widths = [
            own if column.is_figure else min(own, most)
            for column, own in zip(columns, needed, strict=True)
        ]
        if _span(widths) <= width:
            return widths
        if most <= NARROWEST_TEXT:
            break
    return None


def _grid(columns: Sequence[Column], widths: list[int]) -> Iterator[list[str]]:
    """The lines of the header, and then those of each row."""

    def row(cells: Sequence[str]) -> list[str]:
        parts = (wrapped(cell, width) for cell, width in zip(cells, widths, strict=True))
        return [
            GAP.join(
                gap + part if column.is_figure else part + gap
                for part, column, width in zip(line, columns, widths, strict=True)
                for gap in [" " * (width - width_of(part))]
            ).rstrip()
            for line in zip_longest(*parts, fillvalue="")
        ]

    yield [*row([column.header for column in columns]), GAP.join("-" * width for width in widths)]
    yield from map(row, zip(*(column.cells for column in columns), strict=True))


def _joined(rows: Iterator[list[str]]) -> Iterator[str]:
    return (line for row in rows for line in row)


def _stacked(names: list[Column], rows: Iterator[list[str]], width: int) -> Iterator[str]:
    headers = [column.header for column in names]
    between = "  ->  " if headers in _RULE_SIDES else "  |  "
    titles = [headers, *zip(*(column.cells for column in names), strict=True)]
    for title, row in zip(titles, rows, strict=True):
        yield from (line.strip() for line in wrapped(between.join(title), width))
        yield from (INDENT + line for line in row)


def _records(columns: Sequence[Column], width: int) -> Iterator[str]:
    if not columns[0].cells:
        yield from wrapped(", ".join(column.header for column in columns), width)
    for at, cells in enumerate(zip(*(column.cells for column in columns), strict=True)):
        if at:
            yield ""
        for column, cell in zip(columns, cells, strict=True):
            yield from wrapped(f"{column.header}: {cell}".rstrip(), width)
