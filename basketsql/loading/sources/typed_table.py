"""Sources that name and type their own columns: Parquet and data frames."""

import base64
import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb

from basketsql.errors import BasketError
from basketsql.loading.sources.table import SAMPLE_ROWS, Make, Table, exact_path
from basketsql.storage.session import Session, WorkTable
from basketsql.storage.templates import literal, render
from basketsql.text import first_line


class QueryTable(Table):
    """The rows of a query whose columns are the text cells c0, c1..."""

    def __init__(self, session: Session, header: list[str], query: str) -> None:
        self.header = header
        self.check_width()
        self.query = query
        with reading(), session.settings(preserve_insertion_order=True):
            rows = session.execute(f"from ({query}) limit {SAMPLE_ROWS}")
        self.sample = [[cell or "" for cell in row] for row in rows if any(row)]
        self.is_all_sampled = len(rows) < SAMPLE_ROWS

    def stage(self, create: Make, ragged: bool, skip_bad_rows: bool) -> WorkTable:
        with reading():
            as_list = f"select list_value(*columns(*)) as cells from ({self.query})"
            return create(as_list if ragged else self.query)

    def line_numbers(self, session: Session, row_count: int) -> str | int:
        return 1


def parquet_table(session: Session, path: Path) -> QueryTable:
    name = literal(exact_path(path))
    metadata = f"select decode(value) from parquet_kv_metadata({name}) where key = 'ARROW:schema'"
    with reading():
        arrow_schema = base64.b64decode(session.value(metadata) or "")
    relation = f"read_parquet({name}, hive_partitioning = false)"
    return _typed_table(session, relation, arrow_schema.decode("latin-1"))


def frame_table(session: Session, frame: Any) -> QueryTable:
    """Copied into the engine, because a stream can be read only once."""
    # A pandas index is not among the columns, but a named one holds data.
    if any(getattr(getattr(frame, "index", None), "names", [])):
        frame = frame.reset_index(allow_duplicates=True)
    with session.settings(preserve_insertion_order=True):
        try:
            session.connection.register("given_frame", frame)
            rows = session.make_as("frame_rows", "from given_frame")
        except (duckdb.InvalidInputException, duckdb.NotImplementedException) as error:
            raise BasketError(f"The table cannot be read ({first_line(error)}).") from error
        finally:
            session.connection.unregister("given_frame")
    return _typed_table(session, rows.name, _type_names(frame))


def content_hash(session: Session, table: QueryTable) -> str:
    """That of the same rows as a fully quoted CSV file, by which stored baskets are known."""
    content = hashlib.sha256()
    with session.settings(preserve_insertion_order=True):
        query = render("loading/sources/quoted_rows", header=table.header, query=table.query)
        for (piece,) in session.execute(query):
            content.update(piece)
    return content.hexdigest()


def _type_names(frame: Any) -> str:
    if hasattr(type(frame), "collect_schema"):
        return str(frame.collect_schema())
    return str(list(frame.dtypes) if hasattr(frame, "dtypes") else getattr(frame, "schema", ""))


def _typed_table(session: Session, relation: str, type_names: str) -> QueryTable:
    """DuckDB forgets a column's time zone, so the shop's is looked up in `type_names`."""
    with reading():
        described = session.execute(f"describe from {relation}")
    columns = [{"name": name, "type": kind} for name, kind, *_ in described]
    zone = "UTC"
    if any("TIME ZONE" in column["type"] for column in columns):
        zones = session.column("select name from pg_timezone_names() order by length(name) desc")
        zone = next((name for name in zones if "/" in name and name in type_names), "UTC")
        offset = re.search(r"([-+])(\d\d):(\d\d)", type_names)
        zone = f"UTC{offset[0]}" if offset and zone == "UTC" else zone
    query = render("loading/sources/typed_cells", relation=relation, columns=columns, zone=zone)
    return QueryTable(session, [column["name"] for column in columns], query)


@contextmanager
def reading() -> Iterator[None]:
    """Blame the file for what goes wrong, unless memory or the disk ran out."""
    try:
        yield
    except (duckdb.Error, ValueError) as error:
        if isinstance(error, duckdb.OutOfMemoryException) or "write" in first_line(error):
            raise
        cause = re.sub(r""" ?(in )?(file )?["'][^"']*[/\\][^"']*["'],?""", "", first_line(error))
        raise BasketError(
            f"The file is truncated or damaged ({cause}); export it again."
        ) from error
