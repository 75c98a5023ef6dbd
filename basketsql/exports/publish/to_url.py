"""Publishes to another database by SQLAlchemy URL, in one transaction."""

import re
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from typing import TYPE_CHECKING, Any

from basketsql.errors import BasketError
from basketsql.exports.publish.tables import MANIFEST, Table, refuse_clashes, signature
from basketsql.storage.addresses import without_secrets
from basketsql.storage.other_databases import connected
from basketsql.storage.session import Row, Session
from basketsql.storage.templates import identifier, render

if TYPE_CHECKING:
    import sqlalchemy

BATCH_ROWS = 10_000
# SQLAlchemy's names for DuckDB's types. Any other but DECIMAL is published as text.
_TYPES = {
    "BOOLEAN": "Boolean",
    "TINYINT": "Integer",
    "SMALLINT": "Integer",
    "INTEGER": "Integer",
    "UTINYINT": "Integer",
    "USMALLINT": "Integer",
    "UINTEGER": "BigInteger",
    "BIGINT": "BigInteger",
    "FLOAT": "Double",
    "DOUBLE": "Double",
    "DATE": "Date",
    "TIME": "Time",
    "TIMESTAMP": "DateTime",
}


def publish(session: Session, tables: list[Table], url: str) -> None:
    import sqlalchemy

    with connected(url) as connection:
        _require_short_names(tables, connection.dialect.max_identifier_length)
        if connection.dialect.name == "postgresql":
            connection.exec_driver_sql(f"select pg_advisory_xact_lock(hashtext('{MANIFEST}'))")
        inspector = sqlalchemy.inspect(connection)
        present = set(inspector.get_table_names())
        manifest = sqlalchemy.Table(
            MANIFEST,
            sqlalchemy.MetaData(),
            *(sqlalchemy.Column(name, sqlalchemy.Text) for name in ("name", "column_names")),
        )
        recorded = connection.execute(manifest.select()).all() if MANIFEST in present else []
        ours = {
            name: inspector.get_columns(name)
            for name, columns in recorded
            if name in present
            and signature(column["name"] for column in inspector.get_columns(name)) == columns
        }
        theirs = present.union(inspector.get_view_names()) - ours.keys()
        refuse_clashes([table.name for table in tables], theirs, without_secrets(url))

        wanted = {table.name: _definition(table) for table in tables}
        for name, columns in ours.items():
            if name in wanted and _has_columns(wanted[name], columns, connection.dialect):
                # Emptying a table keeps the grants, indexes and views that users have put on it.
                connection.execute(wanted[name].delete())
            else:
                sqlalchemy.Table(name, sqlalchemy.MetaData()).drop(connection)
        for definition in (manifest, *wanted.values()):
            definition.create(connection, checkfirst=True)
        connection.execute(manifest.delete())
        connection.execute(
            manifest.insert(),
            [{"name": table.name, "column_names": table.signature} for table in tables],
        )
        fill = _copy_rows if connection.dialect.driver == "psycopg" else _insert_rows
        for table in tables:
            fill(session, table, connection, wanted[table.name])
        connection.commit()


def _require_short_names(tables: list[Table], most_bytes: int) -> None:
    """PostgreSQL cuts a long name short without a word, and we would not find it again."""
    for table in tables:
        for name in (table.name, *(column.name for column in table.columns)):
            if len(name.encode()) > most_bytes:
                raise BasketError(
                    f"That database takes names of up to {most_bytes} bytes. Save {table.name} "
                    f"again with a shorter name for {name!r}."
                )


def _definition(table: Table) -> "sqlalchemy.Table":
    import sqlalchemy

    columns = (
        sqlalchemy.Column(column.name, _type_for(column.type), comment=column.comment)
        for column in table.columns
    )
    return sqlalchemy.Table(table.name, sqlalchemy.MetaData(), *columns, comment=table.comment)


def _type_for(duckdb_type: str) -> Any:
    import sqlalchemy

    if decimal := re.fullmatch(r"DECIMAL\((\d+),(\d+)\)", duckdb_type):
        return sqlalchemy.Numeric(int(decimal[1]), int(decimal[2]))
    return getattr(sqlalchemy, _TYPES.get(duckdb_type, "Text"))()


def _has_columns(definition: "sqlalchemy.Table", found: list[Any], dialect: Any) -> bool:
    def described(name: str, kind: Any) -> tuple[str, str]:
        return name, kind.compile(dialect)

    return [described(column.name, column.type) for column in definition.columns] == [
        described(column["name"], column["type"]) for column in found
    ]


def _copy_rows(
    session: Session, table: Table, connection: "sqlalchemy.Connection", target: "sqlalchemy.Table"
) -> None:
    """DuckDB writes the lines of PostgreSQL's COPY, so that Python touches no cell."""
    query = render("exports/copy_lines", source=table.source, texts=_texts(target))
    cursor: Any = connection.connection.cursor()
    with closing(cursor), cursor.copy(f"copy {identifier(table.name)} from stdin") as copy:
        for batch in _batches(session, query):
            copy.write("".join(line for (line,) in batch))


def _insert_rows(
    session: Session, table: Table, connection: "sqlalchemy.Connection", target: "sqlalchemy.Table"
) -> None:
    cells = (
        f"cast(#{number} as varchar)" if is_text else f"#{number}"
        for number, is_text in enumerate(_texts(target), start=1)
    )
    names = target.columns.keys()
    for batch in _batches(session, f"select {', '.join(cells)} from {table.source}"):
        connection.execute(target.insert(), [dict(zip(names, row, strict=True)) for row in batch])


def _texts(target: "sqlalchemy.Table") -> list[bool]:
    return [column.type.python_type is str for column in target.columns]


def _batches(session: Session, query: str) -> Iterator[list[Row]]:
    rows = iter(session.connection.sql(query).iter_rows())
    while batch := list(islice(rows, BATCH_ROWS)):
        yield batch
