"""Prints rows as a table for people. Item names are data: never markup, never control codes."""

import sys
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from basketsql.text import printable

_SHARES = ("support", "confidence", "share", "coverage", "hit_rate", "baseline_hit_rate")
_MONEY = ("revenue", "margin", "amount", "value")
_MOST_WRAPPED_ROWS = 2_000


def print_table(columns: Sequence[str], rows: Sequence[Sequence[Any]], exact: bool = False) -> None:
    """`exact` shows numbers as they are, for columns that we know nothing about."""
    headers = [
        _one_line(name if exact else name.removeprefix("is_").replace("_", " ")) for name in columns
    ]
    cells = [
        [
            format_cell("" if exact else name, value)
            for name, value in zip(columns, row, strict=True)
        ]
        for row in rows
    ]
    is_number = [any(_is_number(row[at]) for row in rows) for at in range(len(columns))]
    if sys.stdout.isatty() and len(rows) <= _MOST_WRAPPED_ROWS:
        _print_wrapped(headers, cells, is_number)
        return
    widths = [max(map(_width, column)) for column in zip(headers, *cells, strict=True)]
    for row in (headers, ["-" * width for width in widths], *cells):
        gaps = [" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)]
        padded = (
            gap + cell if right else cell + gap
            for cell, gap, right in zip(row, gaps, is_number, strict=True)
        )
        print("  ".join(padded).rstrip())


def print_text(text: object = "") -> None:
    print(printable(str(text)))


def format_cell(column: str, value: Any) -> str:
    """`column` hints at the kind of number; with none, it is shown in full."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if not _is_number(value):
        return _one_line(str(value))
    if not column or column.endswith(("_id", "number")):
        return f"{value.normalize():f}" if isinstance(value, Decimal) else str(value)
    if column.endswith(_MONEY) and not column.endswith("p_value"):
        return f"{value:,.2f}"
    if isinstance(value, float) and column.startswith(_SHARES):
        return f"{value:.1%}" if value >= 0.01 or not value else f"{100 * value:.2g}%"
    if value % 1 == 0 and "lift" not in column:
        return f"{value:,.0f}"
    return f"{value:,.2f}" if abs(value) >= 0.1 else f"{value:.2g}"


def bar(value: float, largest: float, width: int = 30) -> str:
    return "#" * max(round(width * value / largest), 1) if value else ""


def _print_wrapped(headers: list[str], cells: list[list[str]], is_number: list[bool]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, padding=(0, 1, 0, 0))
    for at, header in enumerate(headers):
        longest = max(len(text) for text in [*header.split(), *(row[at] for row in cells), ""])
        justify: Any = "right" if is_number[at] else "left"
        table.add_column(
            Text(header),
            justify=justify,
            overflow="fold",
            no_wrap=False,
            width=longest if is_number[at] else None,
        )
    for row in cells:
        table.add_row(*map(Text, row))
    Console(emoji=False, highlight=False).print(table)


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def _one_line(text: str) -> str:
    return printable(text).replace("\n", "\\n")


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(
        0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF")
        for c in text
    )
