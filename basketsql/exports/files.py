"""Writes a listing to a file: whole or not at all, and never over something that matters."""

import json
import math
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date, datetime, time
from decimal import Decimal
from itertools import chain
from pathlib import Path
from typing import Any, TextIO

from duckdb import DuckDBPyRelation

from basketsql.errors import BasketError, OptionError
from basketsql.storage.file import DatabaseFile
from basketsql.storage.session import explained_failures
from basketsql.storage.swapping import move_into_place, writers_turn
from basketsql.storage.templates import identifier, render

SHEET_ROWS = 1_048_575
CELL_CHARACTERS = 32_767
_NEEDS_QUOTES = re.compile(r'[,"\r\n]')


def check_target(file: DatabaseFile, path: Path, suffixes: Iterable[str], overwrite: bool) -> None:
    inputs = file.read().column("select path from input_files") if path.exists() else []
    protected = [file.path, *map(Path, inputs)]
    if path.exists() and any(other.exists() and path.samefile(other) for other in protected):
        raise BasketError(f"{path} is the database or one of its inputs; choose another --output.")
    if path.suffix.lower() not in suffixes:
        raise OptionError(
            f"--output takes a file that ends in {', '.join(suffixes)}; not {path.name!r}."
        )
    if path.is_dir() or not path.absolute().parent.is_dir():
        raise BasketError(f"Cannot write {path}: give a file in a folder that exists.")
    if path.exists() and not overwrite:
        raise BasketError(f"{path} already exists. Choose another name, or add --overwrite.")


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """Give a draft's path, and move the draft to `path` once it is complete."""
    path = path.resolve()
    with explained_failures(), writers_turn(path) as scratch:
        draft = scratch / f"draft{path.suffix}"
        yield draft
        move_into_place(draft, path)


def write_file(relation: DuckDBPyRelation, path: Path) -> None:
    with whole_file(path) as draft:
        suffix = path.suffix.lower()
        if suffix == ".parquet":
            relation.write_parquet(str(draft))
        elif suffix == ".xlsx":
            _write_workbook(relation, draft)
        elif suffix == ".csv":
            _spreadsheet_safe(relation).write_csv(str(draft), header=True)
        else:
            with draft.open("w", encoding="utf-8") as file:
                write_json(relation, file)


def write_csv(relation: DuckDBPyRelation, stream: TextIO) -> None:
    safe = _spreadsheet_safe(relation)
    for row in chain([safe.columns], safe.project("cast(columns(*) as varchar)").iter_rows()):
        stream.write((",".join(map(_csv_field, row)) or '""') + "\n")


def _csv_field(text: str | None) -> str:
    """Python's csv leaves a carriage return unquoted, and what follows it would start a row."""
    if text and _NEEDS_QUOTES.search(text):
        return '"' + text.replace('"', '""') + '"'
    return text or ""


def write_json(relation: DuckDBPyRelation, stream: TextIO) -> None:
    separator = "["
    names = _distinct(relation.columns)
    for row in rows_of(relation):
        cells = {name: _json_value(cell) for name, cell in zip(names, row, strict=True)}
        stream.write(f"{separator}\n{json.dumps(cells, default=str, ensure_ascii=False)}")
        separator = ","
    stream.write("[]\n" if separator == "[" else "\n]\n")


def rows_of(relation: DuckDBPyRelation) -> Iterator[tuple[Any, ...]]:
    """Times with a zone come as text, because DuckDB needs another package to convert them."""
    if any("TIME ZONE" in str(kind) for kind in relation.types):
        cells = (
            f"cast(#{number} as varchar)" if "TIME ZONE" in str(kind) else f"#{number}"
            for number, kind in enumerate(relation.types, start=1)
        )
        relation = relation.project(", ".join(cells))
    return iter(relation.iter_rows())


def _spreadsheet_safe(relation: DuckDBPyRelation) -> DuckDBPyRelation:
    """A spreadsheet runs a cell that starts like a formula, so that gets a leading apostrophe."""
    columns = [
        {"name": identifier(re.sub(r"^(?=[-+=@\t\r])", "'", name)), "type": str(kind)}
        for name, kind in zip(relation.columns, relation.types, strict=True)
    ]
    return relation.project(render("exports/spreadsheet_safe", columns=columns))


def _distinct(names: list[str]) -> list[str]:
    """A query may repeat a column's name, and an object may not."""
    distinct: list[str] = []
    for name in names:
        choices = chain([name], (f"{name}_{number}" for number in range(1, len(names))))
        distinct.append(next(choice for choice in choices if choice not in distinct))
    return distinct


def _json_value(cell: Any) -> Any:
    if isinstance(cell, list | tuple):
        return [_json_value(member) for member in cell]
    if isinstance(cell, dict):
        return {str(key): _json_value(member) for key, member in cell.items()}
    if isinstance(cell, Decimal):
        return int(cell) if cell == cell.to_integral_value() else float(cell)
    return None if isinstance(cell, float) and not math.isfinite(cell) else cell


def _write_workbook(relation: DuckDBPyRelation, path: Path) -> None:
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
                    if isinstance(cell, int | float | Decimal | datetime | date | time):
                        sheet.write(number, column, cell)
                    elif cell is not None and _write_text(sheet, number, column, str(cell)):
                        raise BasketError(
                            f"A cell holds {CELL_CHARACTERS:,} characters, and row {number:,} has"
                            " more. Write .csv or .parquet."
                        )
    except xlsxwriter.exceptions.FileCreateError as error:
        raise OSError(str(error)) from error


def _write_text(sheet: Any, row: int, column: int, text: str, *style: Any) -> int:
    """XlsxWriter takes text in <r> tags for its own XML, so that is written in pieces."""
    if text.startswith("<r>"):
        return int(sheet.write_rich_string(row, column, "<", "r", text[2:], *style))
    return int(sheet.write_string(row, column, text, *style))
