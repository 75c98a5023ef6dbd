"""Sources that reach us as Python rows: workbooks, other databases and lists.

Each is written out as a plain file, so that one reader and one set of rules serve them all.
"""

import csv
import json
import logging
import zipfile
from collections.abc import Collection, Iterable, Mapping
from datetime import datetime
from itertools import chain
from pathlib import Path
from typing import Any

from basketsql.errors import BasketError, OptionError
from basketsql.loading import headers, limits
from basketsql.loading.sources import dialect, spooling
from basketsql.storage.other_databases import connected
from basketsql.text import counted, first_line, some_of

log = logging.getLogger(__name__)


def workbook_as_csv(path: Path, scratch: Path, sheet: str | None, named: Collection[str]) -> Path:
    from python_calamine import CalamineError, load_workbook

    try:
        _check_workbook_size(path)
        with path.open("rb") as file, load_workbook(file) as workbook:
            names = workbook.sheet_names
            if sheet is None:
                sheet = _best_sheet(workbook, named)
            elif sheet.isdecimal() and sheet not in names and 1 <= int(sheet) <= len(names):
                sheet = names[int(sheet) - 1]
            name = next((name for name in names if name.casefold() == sheet.casefold()), None)
            if name is None:
                raise BasketError(
                    f"There is no sheet {sheet!r}; give --sheet one of: {some_of(names, 30)}."
                )
            if len(names) > 1:
                log.info("Reading the sheet %r, of %s.", name, counted(len(names), "sheet"))
            cells = workbook.get_sheet_by_name(name, load_merged_cells=False)
            return _as_csv(cells.iter_rows(preserve_errors=True) if cells.height else [], scratch)
    except (CalamineError, zipfile.BadZipFile) as error:
        raise BasketError(
            f"This is not a workbook that can be read ({first_line(error)}). "
            "Unzip it if it is an archive; otherwise export it again, with no password."
        ) from error


def query_as_csv(url: str, query: str | None, scratch: Path) -> Path:
    if not query:
        raise OptionError("A database URL needs --query, such as --query 'select * from sales'.")
    with connected(url, must_exist=True) as connection:
        streaming = connection.execution_options(stream_results=True, no_parameters=True)
        result = streaming.exec_driver_sql(query)
        return _as_csv(chain([result.keys()], result), scratch)


def baskets_as_json(baskets: Iterable[Any], scratch: Path) -> Path:
    path = spooling.scratch_file(scratch)
    with path.open("w", encoding="utf-8") as file:
        for basket in baskets:
            if isinstance(basket, str | bytes) or not isinstance(basket, Iterable):
                raise BasketError(
                    f"A basket is a list of items, such as ['tea', 'jam']; not {basket!r}."
                )
            if isinstance(basket, Mapping):
                row: Any = dict(basket)
            else:
                row = [_cell_text(item) for item in basket]
                row = sorted(row) if isinstance(basket, set | frozenset) else row
            file.write(json.dumps(row, default=_cell_text) + "\n")
    if not path.stat().st_size:
        raise BasketError("The list is empty; give at least one basket.")
    return path


def _check_workbook_size(path: Path) -> None:
    unpacked_bytes = 0
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            unpacked_bytes = sum(member.file_size for member in archive.infolist())
    if (
        path.stat().st_size > limits.WORKBOOK_BYTES
        or unpacked_bytes > limits.UNPACKED_WORKBOOK_BYTES
    ):
        raise BasketError(
            f"The workbook is past the limit of {limits.WORKBOOK_BYTES // 2**20} MB, or "
            f"{limits.UNPACKED_WORKBOOK_BYTES // 2**30} GB unpacked. Save the sheet as CSV."
        )


def _best_sheet(workbook: Any, named: Collection[str]) -> str:
    """The one sheet that looks most like receipts. Sheets that look alike are the user's call."""
    from python_calamine import SheetVisibleEnum

    sheets = workbook.sheets_metadata
    visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    names = visible or workbook.sheet_names
    if len(names) == 1:
        return str(names[0])
    likeness = {}
    for name in names:
        top = workbook.get_sheet_by_name(name, load_merged_cells=False).to_python(
            nrows=dialect.TITLE_ROWS + 20
        )
        rows = [[_cell_text(cell) for cell in row] for row in top]
        header_at = dialect.find_header(rows, named)
        roles = {headers.role_of(cell) for cell in ([] if header_at is None else rows[header_at])}
        keys = ("receipt" in roles) + bool(roles & {"code", "name"})
        likeness[name] = (keys, len(rows) > 1, len(roles - {None}))
    best = [name for name in likeness if likeness[name] == max(likeness.values())]
    if len(best) > 1:
        raise BasketError(
            f"Several sheets could be meant; add --sheet with one of: {some_of(best, 30)}."
        )
    return str(best[0])


def _as_csv(rows: Iterable[Iterable[Any]], scratch: Path) -> Path:
    path = spooling.scratch_file(scratch)
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(map(_cell_text, row) for row in rows)
    return path


def _cell_text(value: Any) -> str:
    if isinstance(value, str):
        # One line a row keeps line numbers equal to the sheet's row numbers.
        return value.replace("\n", " ").replace("\r", " ")
    if value is None or value != value:
        return ""
    if isinstance(value, float):
        # Spreadsheets hold 15 digits. Longer ids come out as 9e+17, which the loader refuses.
        return f"{value:.15g}"
    if isinstance(value, datetime):
        return value.replace(tzinfo=None).isoformat(" ")
    if isinstance(value, list | tuple | set):
        return json.dumps([_cell_text(member) for member in value])
    if isinstance(value, bytes | bytearray | memoryview):
        # MySQL gives BIT(1) as one byte, and a UUID may come as sixteen.
        text = bytes(value).decode(errors="replace")
        if text.isprintable() and "\ufffd" not in text:
            return text
        return str(value[0]) if len(value) == 1 else value.hex()
    return str(value.value if type(value).__name__ == "CellError" else value)
