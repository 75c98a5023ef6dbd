"""Writes a listing to a file: whole or not at all, and never over something that matters."""

import json
import logging
import math
import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from itertools import chain
from pathlib import Path
from typing import Any, TextIO

from duckdb import DuckDBPyRelation

from basketsql.errors import BasketError, OptionError
from basketsql.exports.cells import rows_of as rows_of
from basketsql.storage.file import DatabaseFile
from basketsql.storage.locking import writers_turn
from basketsql.storage.paths import target_path, user_path
from basketsql.storage.session import explained_failures
from basketsql.storage.swapping import move_into_place
from basketsql.storage.templates import identifier, render

log = logging.getLogger(__name__)

_NEEDS_QUOTES = re.compile(r'[,"\r\n]')


def check_target(
    file: DatabaseFile, given: str | os.PathLike[str], suffixes: Iterable[str], overwrite: bool
) -> Path:
    """The path that was meant, unless --output must not write there."""
    target_path(given, "--output")
    path = user_path(given, "--output")
    inputs = file.read().column("select path from input_files") if path.exists() else []
    protected = [file.path, *map(Path, inputs)]
    if path.exists() and any(_is_same(path, other) for other in protected):
        raise BasketError(f"{path} is the database or one of its inputs; choose another --output.")
    if path.suffix.lower() not in suffixes:
        raise OptionError(
            f"--output takes a file that ends in {', '.join(suffixes)}; not {path.name!r}."
        )
    if path.is_dir() or not path.parent.is_dir():
        raise BasketError(f"Cannot write {path}: give a file in a folder that exists.")
    if path.exists() and not overwrite:
        raise BasketError(f"{path} already exists. Choose another name, or add --overwrite.")
    return path


def _is_same(path: Path, other: Path) -> bool:
    """An input may since have gone, or be out of this user's reach."""
    try:
        return path.samefile(other)
    except OSError:
        return False


@contextmanager
def whole_file(given: str | os.PathLike[str]) -> Iterator[Path]:
    """Give a draft's path, and move the draft to `path` once it is complete."""
    path = target_path(given, "--output")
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
            from basketsql.exports.workbook import write_workbook

            write_workbook(relation, draft)
        elif suffix == ".csv":
            _write_marked_csv(relation, draft)
        else:
            with draft.open("w", encoding="utf-8") as file:
                write_json(relation, file)


def _write_marked_csv(relation: DuckDBPyRelation, path: Path) -> None:
    """Without a byte order mark, Excel reads a CSV in the system's code page."""
    safe, plain = _spreadsheet_safe(relation), path.with_name("plain.csv")
    safe.write_csv(str(plain), header=False)
    first, *others = safe.columns
    if _NEEDS_QUOTES.search(first):
        # DuckDB's reader misses a quote that directly follows the mark.
        first = re.sub(r'[,"\s]+', " ", first).strip()
        log.info("The first column is named %r, since some readers trip over quotes there.", first)
    with plain.open("rb") as rows, path.open("wb") as file:
        file.write(",".join(map(_csv_field, [first, *others])).encode("utf-8-sig") + b"\n")
        shutil.copyfileobj(rows, file, 2**20)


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
