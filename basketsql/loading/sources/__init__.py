"""The first stage: opens whatever was given as a table of text cells."""

import os
import re
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from basketsql.errors import BasketError
from basketsql.loading.options import LoadOptions
from basketsql.loading.sources import row_sources, spooling, typed_table
from basketsql.loading.sources.json_table import JsonTable, is_json
from basketsql.loading.sources.table import Table
from basketsql.loading.sources.text_table import TextTable
from basketsql.storage.addresses import is_url, without_secrets
from basketsql.storage.session import Session

EXPORT_NAME = (
    r"(?i)[^.~_].*\.(csv|tsv|txt|dat|basket|xlsx|xlsm|xls|ods|parquet|jsonl|ndjson)(\.gz)?"
)


@dataclass(frozen=True)
class Source:
    name: str
    content_hash: str
    table: Table


def expand(given: Iterable[Any]) -> list[Any]:
    """One entry per source: lists of paths are flattened, and folders give their exports."""
    sources: list[Any] = []
    for source in given:
        if isinstance(source, list | tuple) and source and all(map(_is_path, source)):
            sources += expand(source)
        elif _is_path(source) and not is_url(source) and os.path.isdir(source):  # noqa: PTH112
            exports = [
                path
                for path in sorted(Path(source).rglob("*"))
                if re.fullmatch(EXPORT_NAME, path.name) and path.is_file()
                if not any(part.startswith(".") for part in path.relative_to(source).parts)
            ]
            if not exports:
                raise BasketError(
                    f"The folder {source} holds no CSV, Excel, Parquet or JSON Lines file."
                )
            sources += exports
        else:
            sources.append(source)
    return sources


def name_of(source: Any) -> str:
    if is_url(source):
        return without_secrets(source)
    if _is_path(source):
        return "standard input" if source == "-" else str(Path(source).expanduser().absolute())
    return f"{type(source).__module__.split('.')[0]} {type(source).__name__}".removeprefix(
        "builtins "
    )


def short_name(name: str) -> str:
    return name if is_url(name) else Path(name).name


@contextmanager
def errors_naming(name: str) -> Iterator[None]:
    """Start each error's message with the source that it is about."""
    try:
        yield
    except BasketError as error:
        name = short_name(name)
        if not (is_url(name) and name in str(error)):
            error.args = (f"{name}: {error}",)
        raise


def open_source(
    session: Session,
    source: Any,
    options: LoadOptions,
    named: Collection[str],
    needs_header: bool = False,
) -> Source:
    scratch, name = session.scratch, name_of(source)
    table: Table
    if is_url(source):
        path = row_sources.query_as_csv(source, options.query, scratch)
        table = TextTable(path, scratch, delimiter=",", is_regular=True)
    elif _is_path(source):
        path = _readable_file(session, source)
        return Source(name, *_open_file(session, path, options, named, needs_header))
    elif _is_frame(source):
        table = typed_table.frame_table(session, source)
        return Source(name, typed_table.content_hash(session, table), table)
    elif isinstance(source, Iterable):
        path = row_sources.baskets_as_json(source, scratch)
        table = JsonTable(session, path)
    else:
        raise BasketError("Give a path, a database URL, a data frame or a list of baskets.")
    return Source(name, spooling.content_hash(path), table)


def _open_file(
    session: Session, path: Path, options: LoadOptions, named: Collection[str], needs_header: bool
) -> tuple[str, Table]:
    scratch = session.scratch
    path = spooling.unpacked(path, scratch)
    start = spooling.first_bytes(path)
    is_workbook = start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))
    if is_workbook:
        path = row_sources.workbook_as_csv(path, scratch, options.sheet, named)
    content_hash = spooling.content_hash(path)
    table: Table
    if start.startswith(b"PAR1"):
        table = typed_table.parquet_table(session, path)
    elif is_workbook:
        table = TextTable(path, scratch, named, delimiter=",", needs_header=needs_header)
    else:
        text = spooling.as_utf8(path, scratch, options.encoding)
        if is_json(text):
            table = JsonTable(session, text)
        else:
            table = TextTable(text, scratch, named, needs_header=needs_header)
    return content_hash, table


def _readable_file(session: Session, source: Any) -> Path:
    scratch = session.scratch
    if source == "-":
        return spooling.saved(sys.stdin.buffer, scratch)
    path = Path(source).expanduser()
    try:
        stream = path.open("rb")
    except FileNotFoundError as error:
        raise BasketError(
            f"There is no such file in {path.absolute().parent}; check the path."
        ) from error
    except OSError as error:
        raise BasketError(f"The file cannot be opened ({error.strerror}).") from error
    session.files_read.add(path.absolute())
    with stream:
        return path if path.is_file() else spooling.saved(stream, scratch)


def _is_frame(source: Any) -> bool:
    """A series is a stream too, but of baskets."""
    kind = type(source)
    is_stream = hasattr(kind, "__arrow_c_stream__") and kind.__name__ != "Series"
    return is_stream or hasattr(kind, "columns")


def _is_path(source: Any) -> bool:
    return isinstance(source, str | os.PathLike)
