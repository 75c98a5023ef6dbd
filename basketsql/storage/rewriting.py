"""Copies a database row by row into a new file, which then holds nothing that was deleted."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import duckdb

from basketsql.errors import BasketError
from basketsql.storage.connections import attach_new
from basketsql.storage.session import Session
from basketsql.storage.templates import identifier, render
from basketsql.text import first_line

ROW_BYTES = 1000
TOLERATED_BYTES = 2**20


def is_wasteful(session: Session) -> bool:
    """Whether so much of the database in use is waste that a rewrite pays for itself."""
    [(total, free, deleted)] = session.run("storage/waste", row_bytes=ROW_BYTES)
    # A checkpoint writes its blocks beside the old ones, so half of a file is often free.
    return bool(
        free > max(total * 2 / 3, 16 * TOLERATED_BYTES) or deleted > max(total / 5, TOLERATED_BYTES)
    )


def rewrite(session: Session, source: str, path: Path) -> None:
    """Write all that the attached database `source` holds, users' own objects too, to `path`."""
    from graphlib import TopologicalSorter

    tags = session.value(f"select tags from duckdb_databases() where database_name = '{source}'")
    attach_new(session, path, "rewritten", tags["storage_version"].rstrip("+"))
    tables = {
        (table["schema_name"], table["table_name"]): table
        for table in session.records(render("storage/tables_to_copy", source=source))
    }
    parents = {
        (schema, name): {(schema, key["parent"]) for key in table["keys"]} - {(schema, name)}
        for (schema, name), table in tables.items()
    }
    try:
        session.execute(f"copy from database {source} to rewritten (schema); use rewritten")
        for name in TopologicalSorter(parents).static_order():
            _copy_rows(session, source, tables[name])
        session.execute("checkpoint rewritten; use memory; detach rewritten")
    except duckdb.Error as error:
        with suppress(duckdb.Error):
            session.connection.execute("use memory; detach rewritten")
        path.unlink()
        if not isinstance(error, duckdb.ProgrammingError | duckdb.IntegrityError):
            raise
        raise BasketError(
            f"Something that was added to the file by hand cannot be copied: {first_line(error)}."
            " Nothing was changed; move it to another file, and try again."
        ) from error


def _copy_rows(session: Session, source: str, table: dict[str, Any]) -> None:
    name = f"{identifier(table['schema_name'])}.{identifier(table['table_name'])}"
    own_keys = [key for key in table["keys"] if key["parent"] == table["table_name"]]
    columns = ", ".join(map(identifier, table["columns"]))
    insert = f"insert into rewritten.{name} ({columns}) select {columns} from"
    if not own_keys:
        session.execute(f"{insert} {source}.{name}")
        return
    # A row may refer only to rows that are already there, so a tree goes in from its roots.
    waiting = session.new_name("waiting")
    session.execute(f"create temp table {waiting} as from {source}.{name}")
    step = render(
        "storage/copy_rooted_rows", insert=insert, waiting=waiting, table=name, keys=own_keys
    )
    while session.value(step):
        pass
    # Whatever is left breaks its key, and is refused here rather than lost.
    session.execute(f"{insert} {waiting}; drop table {waiting}")
