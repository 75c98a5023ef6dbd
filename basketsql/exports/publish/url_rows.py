"""Sends a table's rows to another database."""

from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from typing import Any

import sqlalchemy

from basketsql.exports.publish.tables import Table
from basketsql.exports.publish.url_types import MYSQL
from basketsql.storage.session import Row, Session
from basketsql.storage.templates import identifier, render

BATCH_ROWS = 10_000
# Below this a double loses digits, and SQL Server refuses it.
_SMALLEST_DOUBLE = 2.23e-308


def fill(
    session: Session, table: Table, connection: sqlalchemy.Connection, target: sqlalchemy.Table
) -> None:
    send = _copy_rows if connection.dialect.driver == "psycopg" else _insert_rows
    send(session, table, connection, target)


def _copy_rows(
    session: Session, table: Table, connection: sqlalchemy.Connection, target: sqlalchemy.Table
) -> None:
    """DuckDB writes the lines of PostgreSQL's COPY, so that Python touches no cell."""
    texts = [column.type.python_type is str for column in target.columns]
    query = render("exports/copy_lines", source=table.source, texts=texts)
    names = ", ".join(identifier(column.name) for column in target.columns)
    cursor: Any = connection.connection.cursor()
    with closing(cursor), cursor.copy(f"copy {identifier(target.name)} ({names}) from stdin") as to:
        for batch in _batches(session, query):
            to.write("".join(line for (line,) in batch))


def _insert_rows(
    session: Session, table: Table, connection: sqlalchemy.Connection, target: sqlalchemy.Table
) -> None:
    cells = (
        _cell(f"#{number}", column.type.python_type, connection.dialect.name)
        for number, column in enumerate(target.columns, start=1)
    )
    names = target.columns.keys()
    for batch in _batches(session, f"select {', '.join(cells)} from {table.source}"):
        connection.execute(target.insert(), [dict(zip(names, row, strict=True)) for row in batch])


def _cell(cell: str, kind: type, dialect: str) -> str:
    if kind is str:
        return f"cast({cell} as varchar)"
    if kind is float and dialect in (*MYSQL, "mssql"):
        # Neither has infinity or NaN.
        tiny = f"when abs({cell}) < {_SMALLEST_DOUBLE} then 0" if dialect == "mssql" else ""
        return f"case {tiny} when isfinite({cell}) then {cell} end"
    return cell


def _batches(session: Session, query: str) -> Iterator[list[Row]]:
    rows = iter(session.connection.sql(query).iter_rows())
    while batch := list(islice(rows, BATCH_ROWS)):
        yield batch
