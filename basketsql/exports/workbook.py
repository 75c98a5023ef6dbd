"""Writes tables as the sheets of an Excel workbook."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime, time
from decimal import Decimal
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from duckdb import DuckDBPyRelation

from basketsql.errors import BasketError
from basketsql.exports.cells import rows_of
from basketsql.exports.formats import NUMBER_FORMATS, kind_of

SHEET_ROWS = 1_048_575
CELL_CHARACTERS = 32_767
# Excel shows and keeps no more of a number.
NUMBER_DIGITS = 15
# Widths are in characters, and judged by the first rows.
WIDEST_COLUMN = 60
# In a table for reading, the columns of text share this, if each still gets the least.
TEXT_ROOM, LEAST_TEXT_ROOM = 150, 30
SAMPLED_ROWS = 1_000
LINE_POINTS = 15
A4 = 9

_WRAPPED: dict[str, object] = {"valign": "top", "text_wrap": True}
_HEADING = _WRAPPED | {"bold": True, "font_color": "white", "bg_color": "#12355b"}
_READING = _WRAPPED | {"bottom": 1, "bottom_color": "#e1e6eb"}
_TIME_KINDS = {"TIMESTAMP": "moment", "DATE": "day", "TIME": "time"}


class Column(NamedTuple):
    heading: str
    # A key of NUMBER_FORMATS.
    kind: str | None = None


class Workbook:
    def __init__(self, book: Any) -> None:
        self._book = book
        self._styles: dict[str, Any] = {}

    def add_table(
        self,
        columns: Sequence[Column],
        rows: Iterable[Sequence[Any]],
        name: str | None = None,
        about: Sequence[str] = (),
        is_list: bool = True,
    ) -> None:
        """One sheet. `about` is a title and notes above the table, which make it one for reading:
        its long texts wrap. With none, the headings are in the first row, where programs look.
        """
        sheet = self._book.add_worksheet(name)
        rest = iter(rows)
        sample = list(islice(rest, SAMPLED_ROWS))
        widths, styles, heading_styles = [], [], []
        for place, column in enumerate(columns):
            cells = [row[place] for row in sample if row[place] is not None]
            is_number = cells and all(map(_fits_a_number_cell, cells))
            side = {"align": "right"} if is_number else {"align": "left", "indent": 1}
            widths.append(_width(column, cells, is_wrapped=bool(about)))
            look = _number_format(column.kind, cells) | (_READING | side if about else {})
            styles.append(self._style(**look))
            heading_styles.append(self._style(**_HEADING, **(side if about else {})))
        widest = _widest_text(widths) if about else WIDEST_COLUMN
        widths = [min(width, widest) for width in widths]
        for place, width in enumerate(widths):
            sheet.set_column(place, place, width)

        top = self._introduce(sheet, about, widths)
        if about:
            _fit_row(sheet, top, [column.heading for column in columns], widths, spare=1)
        for place, column in enumerate(columns):
            _write_text(sheet, top, place, column.heading, heading_styles[place])
        last = top
        for last, row in enumerate(chain(sample, rest), start=top + 1):
            if about:
                _fit_row(sheet, last, row, widths)
            for place, cell in enumerate(row):
                if isinstance(cell, Figure):
                    look = _number_format(cell.kind, [cell.value]) | _READING
                    sheet.write(
                        last, place, cell.value, self._style(**look, align="left", indent=1)
                    )
                elif cell is None:
                    if about:
                        sheet.write_blank(last, place, None, styles[place])
                else:
                    _write_cell(sheet, last, place, cell, styles[place])
        if is_list:
            sheet.freeze_panes(top + 1, 1 if about and sum(widths) > TEXT_ROOM else 0)
            sheet.autofilter(top, 0, last, len(columns) - 1)
            sheet.repeat_rows(top)
        # A code such as 007 is text on purpose.
        sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        if about:
            sheet.hide_gridlines(2)
            sheet.set_landscape()
            sheet.set_paper(A4)
            sheet.set_margins(0.4, 0.4, 0.5, 0.6)
            sheet.fit_to_pages(1, 0)
            sheet.set_footer("&L&A&RPage &P of &N")

    def _introduce(self, sheet: Any, about: Sequence[str], widths: list[int]) -> int:
        """Write the title and notes, and give the row for the headings."""
        if not about:
            return 0
        title, *notes = about
        sheet.set_row(0, 24)
        _write_text(sheet, 0, 0, title, self._style(bold=True, font_size=15, font_color="#12355b"))
        # A note spans about as many columns as a screen shows.
        spanned = max(sum(sum(widths[:count]) < 120 for count in range(len(widths))), 2)
        style = self._style(font_color="#5a6775", text_wrap=True, valign="top")
        for number, note in enumerate(notes, start=1):
            _fit_row(sheet, number, [note], [sum(widths[:spanned])])
            sheet.merge_range(number, 0, number, spanned - 1, "", style)
            _write_text(sheet, number, 0, note, style)
        return len(about) + 1

    def _style(self, **look: object) -> Any:
        key = repr(look)
        if key not in self._styles:
            self._styles[key] = self._book.add_format(look)
        return self._styles[key]


class Figure(NamedTuple):
    """A number with a format of its own, in a column of mixed kinds."""

    value: float
    kind: str


@contextmanager
def new_workbook(path: Path) -> Iterator[Workbook]:
    import xlsxwriter

    options = {"constant_memory": True, "tmpdir": str(path.parent), "nan_inf_to_errors": True}
    try:
        with xlsxwriter.Workbook(path, options) as book:
            yield Workbook(book)
    except xlsxwriter.exceptions.FileCreateError as error:
        raise OSError(str(error)) from error


def write_workbook(relation: DuckDBPyRelation, path: Path) -> None:
    """A listing, under its own column names and with its values unrounded."""
    [(count,)] = relation.aggregate("count(*)").fetchall()
    if count > SHEET_ROWS:
        raise BasketError(
            f"A sheet holds {SHEET_ROWS:,} rows, and this has {count:,}. Add a filter, or write"
            " .csv or .parquet."
        )
    columns = [
        Column(name, _TIME_KINDS.get(str(sql_type).partition("_")[0]) or kind_of(name))
        for name, sql_type in zip(relation.columns, relation.types, strict=True)
    ]
    with new_workbook(path) as workbook:
        workbook.add_table(columns, rows_of(relation))


def _number_format(kind: str | None, cells: list[Any]) -> dict[str, object]:
    """A query may give a known name to other numbers, which that name's format would distort."""
    numbers = [cell for cell in cells if isinstance(cell, int | float | Decimal)]
    is_distorted = any(
        abs(float(number)) > 1
        if kind in ("share", "small share")
        else kind == "count" and number % 1
        for number in numbers
    )
    if not kind or is_distorted:
        return {}
    is_whole = kind == "amount" and not any(number % 1 for number in numbers)
    return {"num_format": NUMBER_FORMATS["count" if is_whole else kind]}


def _widest_text(widths: list[int]) -> int:
    long_columns = sum(width > LEAST_TEXT_ROOM for width in widths)
    return max(min(TEXT_ROOM // max(long_columns, 1), 100), LEAST_TEXT_ROOM)


def _width(column: Column, cells: list[Any], is_wrapped: bool) -> int:
    """A heading needs room for its filter's button too."""
    words = column.heading.split() if is_wrapped else [column.heading]
    return max(max(map(len, words), default=0) + 4, *map(_length, cells), 8)


def _length(cell: object) -> int:
    if isinstance(cell, float | Decimal | int):
        return len(f"{cell:,.2f}") + 1
    text = str(cell)
    # Capitals are wider than the digits that widths are measured in.
    return math.ceil(len(text) * (1.1 if text.isupper() else 1)) + 3


def _fit_row(sheet: Any, row: int, cells: Sequence[Any], widths: list[int], spare: int = 0) -> None:
    """Excel does not work out the height of merged cells, and some viewers that of none."""
    lines = max(
        math.ceil(_length(cell) / width) if isinstance(cell, str) else 1
        for cell, width in zip(cells, widths, strict=True)
    )
    if lines + spare > 1:
        sheet.set_row(row, LINE_POINTS * (lines + spare))


def _write_cell(sheet: Any, row: int, column: int, cell: object, style: Any) -> None:
    if _fits_a_number_cell(cell):
        sheet.write(row, column, cell, style)
    elif _write_text(sheet, row, column, str(cell), style):
        raise BasketError(
            f"A cell holds {CELL_CHARACTERS:,} characters, and row {row:,} has more. Write .csv or"
            " .parquet."
        )


def _fits_a_number_cell(cell: object) -> bool:
    """A longer whole number is an id or an exact total, and is written as text to stay one."""
    if isinstance(cell, int | Decimal):
        return bool(abs(cell) < 10**NUMBER_DIGITS)
    return isinstance(cell, float | datetime | date | time)


def _write_text(sheet: Any, row: int, column: int, text: str, style: Any) -> int:
    """XlsxWriter takes text in <r> tags for its own XML, so that is written in pieces."""
    if text.startswith("<r>"):
        return int(sheet.write_rich_string(row, column, "<", "r", text[2:], style))
    return int(sheet.write_string(row, column, text, style))
