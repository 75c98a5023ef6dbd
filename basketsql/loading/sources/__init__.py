"""The first stage: opens whatever was given as a table of text cells."""

import hashlib
import os
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from basketsql.errors import BasketError, OptionError
from basketsql.loading import headers
from basketsql.loading.options import LoadOptions
from basketsql.loading.sources import encodings, miner_formats, row_sources, spooling, typed_table
from basketsql.loading.sources.json_table import JsonTable, is_json
from basketsql.loading.sources.paths import is_path, partition_values
from basketsql.loading.sources.table import PartitionTable, Table
from basketsql.loading.sources.text_table import TextTable
from basketsql.storage.addresses import is_url, without_secrets
from basketsql.storage.paths import user_path
from basketsql.storage.session import Session

# The options that suit only one kind of source, and that kind.
READING_OPTIONS = {"query": "a database URL", "sheet": "a workbook", "encoding": "a text file"}


@dataclass(frozen=True)
class Source:
    name: str
    content_hash: str
    table: Table
    # The one of READING_OPTIONS that applies to it.
    takes: str | None = None
    notes: tuple[str, ...] = ()
    # Names that it gives its codes outside its rows.
    item_names: dict[str, str] = field(default_factory=dict)


def name_of(source: Any) -> str:
    if is_url(source):
        return without_secrets(source)
    if not is_path(source):
        kind = type(source)
        return f"{kind.__module__.split('.')[0]} {kind.__name__}".removeprefix("builtins ")
    if source == "-":
        return "standard input"
    return os.fsencode(user_path(source, "load")).decode(errors="backslashreplace")


def short_name(name: str) -> str:
    return name if is_url(name) else Path(name).name


@contextmanager
def errors_naming(name: str) -> Iterator[None]:
    """Start each error's message with the source that it is about."""
    try:
        yield
    except BasketError as error:
        if not (is_url(name) and name in str(error)):
            error.args = (f"{short_name(name)}: {error}",)
        raise


def held(session: Session, source: Any) -> Any:
    """What to open. A stream can be read only once, so it is copied."""
    if not is_path(source) or is_url(source):
        return source
    if source == "-":
        return spooling.saved(sys.stdin.buffer, session.scratch)
    path = user_path(source, "load")
    try:
        stream = path.open("rb")
    except FileNotFoundError as error:
        raise BasketError(f"There is no such file in {path.parent}; check the path.") from error
    except OSError as error:
        raise BasketError(f"The file cannot be opened ({error.strerror}).") from error
    session.files_read.add(path)
    with stream:
        return path if path.is_file() else spooling.saved(stream, session.scratch)


def open_source(
    session: Session,
    source: Any,
    name: str,
    options: LoadOptions,
    named: Collection[str],
    needs_header: bool = False,
) -> Source:
    """`source` is as `held` gives it."""
    scratch = session.scratch
    if isinstance(source, Path):
        opened = _open_file(session, source, name, options, named, needs_header)
        return _with_partitions(opened, source)
    if is_url(source):
        path = row_sources.query_as_csv(source, options.query, scratch)
        table = TextTable(path, scratch, delimiter=",", is_regular=True)
        return Source(name, spooling.content_hash(path), table, "query")
    if _is_frame(source):
        rows = typed_table.frame_table(session, source)
        return Source(name, typed_table.content_hash(session, rows), rows)
    if isinstance(source, Iterable):
        path = row_sources.baskets_as_json(source, scratch)
        return Source(name, spooling.content_hash(path), JsonTable(session, path))
    raise BasketError("Give a path, a database URL, a data frame or a list of baskets.")


def open_list(session: Session, given: Any, options: LoadOptions, columns: list[str]) -> Table:
    """A table of products or customers, which always has a header."""
    named = set(map(headers.header_key, columns))
    source = open_source(session, held(session, given), name_of(given), options, named, True)
    refuse_unused(options, [source.takes])
    if not source.table.sample:
        raise BasketError("There are no rows under the header, so nothing to add.")
    return source.table


def refuse_unused(options: LoadOptions, taken: Collection[str | None]) -> None:
    for option, kind in READING_OPTIONS.items():
        if getattr(options, option) is not None and option not in taken:
            raise OptionError(f"--{option} is for {kind}, and there is none here. Leave it out.")


def joint_hash(*hashes: str) -> str:
    return hashlib.sha256("".join(hashes).encode()).hexdigest()


def _open_file(
    session: Session,
    path: Path,
    name: str,
    options: LoadOptions,
    named: Collection[str],
    needs_header: bool,
) -> Source:
    scratch = session.scratch
    path = spooling.unpacked(spooling.plainly_named(path, scratch), scratch)
    start = spooling.first_bytes(path)
    table: Table
    if start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        path = row_sources.workbook_as_csv(path, scratch, options.sheet, named)
        table = TextTable(path, scratch, named, delimiter=",", needs_header=needs_header)
        return Source(name, spooling.content_hash(path), table, "sheet")
    content_hash = spooling.content_hash(path)
    if start.startswith(b"PAR1"):
        return Source(name, content_hash, typed_table.parquet_table(session, path))
    if start.startswith(b"%PDF-"):
        raise BasketError("This is a PDF; export the report as CSV or Excel instead.")

    encoding = options.encoding or encodings.encoding_of(path)
    text = spooling.as_utf8(path, scratch, encoding)
    notes: list[str] = []
    names: dict[str, str] = {}
    if not encoding.lower().startswith("utf") and (example := encodings.example(path, encoding)):
        notes = [f"Text read as {encoding}, as in {example.strip()[:40]!r}; see --encoding"]
    if miner_formats.is_spmf(text):
        text, names = miner_formats.spmf_baskets(text, scratch)
    if miner_formats.is_arff(text):
        text = miner_formats.arff_as_csv(text, scratch)
        table = TextTable(text, scratch, delimiter=",", is_regular=True)
    elif is_json(text):
        table = JsonTable(session, text)
    else:
        table = TextTable(text, scratch, named, needs_header=needs_header)
    return Source(name, content_hash, table, "encoding", tuple(notes), names)


def _with_partitions(source: Source, path: Path) -> Source:
    own = set(map(headers.header_key, source.table.header))
    values = partition_values(path).items()
    columns = {name: value for name, value in values if headers.header_key(name) not in own}
    if not (columns and source.table.has_names):
        return source
    return replace(
        source,
        content_hash=joint_hash(source.content_hash, ascii(columns)),
        table=PartitionTable(source.table, columns),
    )


def _is_frame(source: Any) -> bool:
    """A series is a stream too, but of baskets."""
    kind = type(source)
    is_stream = hasattr(kind, "__arrow_c_stream__") and kind.__name__ != "Series"
    return is_stream or hasattr(kind, "columns")
