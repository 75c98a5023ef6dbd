"""Prints rows as a table for people. Item names are data: never markup, never control codes."""

import re
import shutil
import sys
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from basketsql.cli.layout import Column, lines_of
from basketsql.text import printable

# The kinds of number, by the names of their columns.
_SHARE = re.compile(
    r"(.*_)?(support|confidence|share|coverage|rate|recall|penetration)(_.*)?|low|high"
)
_MONEY = re.compile(r"(.*_)?(revenue|margin|amount|(?<!p_)value)|sales_at_risk|rest_of_basket")
_RATIO = re.compile(r".*lift.*|index")
_ESTIMATE = re.compile(r"rebuy_days|switches|expected_count|effective_customers")
_SOME_OF = re.compile(r"[\d,]+ of [\d,]+")


def print_table(columns: Sequence[str], rows: Sequence[Sequence[Any]], exact: bool = False) -> None:
    """`exact` shows numbers as they are, for columns that we know nothing about."""
    headers = [
        _one_line(name if exact else name.removeprefix("is_").replace("_", " ")) for name in columns
    ]
    laid_out = [
        Column(
            header,
            cells := [format_cell("" if exact else name, row[at]) for row in rows],
            any(_is_number(row[at]) for row in rows)
            or (bool(cells) and all(map(_SOME_OF.fullmatch, cells))),
        )
        for at, (name, header) in enumerate(zip(columns, headers, strict=True))
    ]
    for line in lines_of(laid_out, _screen_width()):
        print(line)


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
    if _MONEY.fullmatch(column):
        return f"{value:,.2f}"
    if isinstance(value, float) and _SHARE.fullmatch(column):
        return f"{value:.1%}" if value >= 0.01 or not value else f"{100 * value:.2g}%"
    if _ESTIMATE.fullmatch(column) and value >= 0.1:
        return f"{value:,.1f}"
    if value % 1 == 0 and not _RATIO.fullmatch(column):
        return f"{value:,.0f}"
    return f"{value:,.2f}" if abs(value) >= 0.1 else f"{value:.2g}"


def bar(value: float, largest: float, width: int = 30) -> str:
    return "#" * max(round(width * value / largest), 1) if value else ""


def _screen_width() -> int | None:
    """A pipe or a file gets a line a row, whatever COLUMNS a script has inherited."""
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else None


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def _one_line(text: str) -> str:
    return printable(text).replace("\n", "\\n")
