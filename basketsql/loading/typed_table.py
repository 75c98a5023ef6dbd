"""Sources that name and type their own columns: Parquet, JSON and data frames."""

import base64
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import duckdb

from basketsql.errors import BasketError
from basketsql.loading import limits, spooling
from basketsql.loading.table import SAMPLE_ROWS, Table, exact_path
from basketsql.storage.session import Session
from basketsql.storage.templates import literal, render
from basketsql.text import first_line


class QueryTable(Table):
    """The rows of a query whose columns are the text cells c0, c1..."""

    def __init__(self, session: Session, header: list[str], query: str) -> None:
        self.header = header
        self.check_width()
        self.query = query
        rows = _reading(lambda: session.execute(f"from ({query}) limit {SAMPLE_ROWS}"))
        self.sample = [[cell or "" for cell in row] for row in rows]

    def stage(self, create: Callable[[str], int], ragged: bool, skip_bad_rows: bool) -> int:
        return int(_reading(lambda: create(self.query)))

    def line_numbers(self, session: Session, row_count: int) -> int:
        return 1


def parquet_table(session: Session, path: Path) -> QueryTable:
    name = literal(exact_path(path))
    metadata = f"select decode(value) from parquet_kv_metadata({name}) where key = 'ARROW:schema'"
    arrow_schema = base64.b64decode(_reading(lambda: session.value(metadata)) or "")
    relation = f"read_parquet({name}, hive_partitioning = false)"
    return _typed_table(session, relation, arrow_schema.decode("latin-1"))


def frame_as_csv(session: Session, frame: Any) -> Path:
    """Written out, because a stream can be read only once and the content needs a hash."""
    session.connection.register("given_frame", frame)
    try:
        session.create_as("frame_rows", "from given_frame")
    finally:
        session.connection.unregister("given_frame")
    types: Any = getattr(frame, "schema", None) or getattr(frame, "dtypes", "")
    table = _typed_table(
        session, "frame_rows", str(list(dict(types).values()) if hasattr(types, "items") else types)
    )
    path = spooling.scratch_file(session.scratch)
    session.run("loading/write_frame", query=table.query, header=table.header, path=str(path))
    session.drop("frame_rows")
    return path


def json_table(session: Session, path: Path) -> QueryTable:
    """Objects give columns, and arrays give baskets. Values stay text, so that 007 is not 7."""
    is_one_array = re.match(rb"(\xef\xbb\xbf)?\s*\[\s*[\[{]", spooling.first_bytes(path, 100))
    objects = render(
        "loading/read_json",
        path=exact_path(path),
        is_one_array=bool(is_one_array),
        line_bytes=limits.LINE_BYTES,
    )
    _reading(lambda: session.create_as("json_rows", objects))
    keys = session.column(render("loading/json_keys"))
    return QueryTable(session, keys or ["items"], render("loading/json_cells", keys=keys))


def _typed_table(session: Session, relation: str, type_names: str) -> QueryTable:
    """DuckDB forgets a column's time zone, so the shop's is looked up in `type_names`."""
    described = _reading(lambda: session.execute(f"describe from {relation}"))
    columns = [{"name": name, "type": kind} for name, kind, *_ in described]
    zone = "UTC"
    if any("TIME ZONE" in column["type"] for column in columns):
        zones = session.column("select name from pg_timezone_names() order by length(name) desc")
        zone = next((name for name in zones if "/" in name and name in type_names), "UTC")
        offset = re.search(r"([-+])(\d\d):(\d\d)", type_names)
        zone = f"UTC{offset[0]}" if offset and zone == "UTC" else zone
    query = render("loading/typed_cells", relation=relation, columns=columns, zone=zone)
    return QueryTable(session, [column["name"] for column in columns], query)


def _reading(read: Callable[[], Any]) -> Any:
    try:
        return read()
    except duckdb.Error as error:
        if isinstance(error, duckdb.OutOfMemoryException) or "write" in first_line(error):
            raise
        cause = re.sub(r""" ?(in )?(file )?["'][^"']*[/\\][^"']*["'],?""", "", first_line(error))
        raise BasketError(
            f"The file is truncated or damaged ({cause}); export it again."
        ) from error
