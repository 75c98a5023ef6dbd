"""Writes a listing as an Excel workbook."""

from datetime import date, datetime, time
from decimal import Decimal
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyRelation

from basketsql.errors import BasketError
from basketsql.exports.cells import rows_of

SHEET_ROWS = 1_048_575
CELL_CHARACTERS = 32_767
# Excel shows and keeps no more of a number.
NUMBER_DIGITS = 15


def write_workbook(relation: DuckDBPyRelation, path: Path) -> None:
    import xlsxwriter

    [(count,)] = relation.aggregate("count(*)").fetchall()
    if count > SHEET_ROWS:
        raise BasketError(
            f"A sheet holds {SHEET_ROWS:,} rows, and this has {count:,}. Add a filter, or write"
            " .csv or .parquet."
        )
    options = {
        "constant_memory": True,
        "tmpdir": str(path.parent),
        "nan_inf_to_errors": True,
        "default_date_format": "yyyy-mm-dd hh:mm:ss",
    }
    try:
        with xlsxwriter.Workbook(path, options) as workbook:
            sheet = workbook.add_worksheet()
            sheet.freeze_panes(1, 0)
            sheet.set_column(0, len(relation.columns) - 1, 18)
            for column, name in enumerate(relation.columns):
                _write_text(sheet, 0, column, name, workbook.add_format({"bold": True}))
            for number, row in enumerate(rows_of(relation), start=1):
                for column, cell in enumerate(row):
                    if _fits_a_number_cell(cell):
                        sheet.write(number, column, cell)
                    elif cell is not None and _write_text(sheet, number, column, str(cell)):
                        raise BasketError(
                            f"A cell holds {CELL_CHARACTERS:,} characters, and row {number:,} has"
                            " more. Write .csv or .parquet."
                        )
    except xlsxwriter.exceptions.FileCreateError as error:
        raise OSError(str(error)) from error


def _fits_a_number_cell(cell: object) -> bool:
    """A longer whole number is an id or an exact total, and is written as text to stay one."""
    if isinstance(cell, int | Decimal):
        return bool(abs(cell) < 10**NUMBER_DIGITS)
    return isinstance(cell, float | datetime | date | time)


def _write_text(sheet: Any, row: int, column: int, text: str, *style: Any) -> int:
    """XlsxWriter takes text in <r> tags for its own XML, so that is written in pieces."""
    if text.startswith("<r>"):
        return int(sheet.write_rich_string(row, column, "<", "r", text[2:], *style))
    return int(sheet.write_string(row, column, text, *style))
