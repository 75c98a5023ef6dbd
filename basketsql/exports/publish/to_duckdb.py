"""Publishes to another DuckDB file, by swapping in its next version."""

from contextlib import closing
from pathlib import Path

from basketsql.errors import BasketError
from basketsql.exports.publish.tables import (
    MANIFEST,
    published_tables,
    queries,
    refuse_clashes,
    signature,
)
from basketsql.storage.connections import attach, attach_draft, open_session
from basketsql.storage.file import DatabaseFile
from basketsql.storage.locking import writers_turn
from basketsql.storage.schema import columns_by_table
from basketsql.storage.session import CATALOG, Session
from basketsql.storage.swapping import replacement
from basketsql.storage.templates import identifier


def publish(file: DatabaseFile, path: Path) -> None:
    if path.exists():
        _require_other_duckdb_file(file, path)
    with writers_turn(path) as scratch:
        # An instance of its own keeps the target away from the relations of the file's readers.
        session = open_session(scratch, file.resources)
        with closing(session.connection), replacement(session, path) as draft:
            attach(session, file.path, CATALOG, "read_only")
            session.execute(f"use {CATALOG}")
            tables = published_tables(session)
            # A file that is already there keeps its format, which cannot be lowered.
            attach_draft(session, draft, "target")
            session.execute("use target")
            present = {name: signature(names) for name, names in columns_by_table(session).items()}
            ours = _published_before(session, present)
            refuse_clashes(
                [MANIFEST, *(table.name for table in tables)], present.keys() - ours, path
            )
            copies = {table.name: f"target.main.{identifier(table.name)}" for table in tables}
            session.run(
                "exports/publish",
                catalog=CATALOG,
                manifest=MANIFEST,
                earlier=ours,
                copies=copies,
                queries=list(queries(tables, copies).items()),
                tables=[vars(table) | {"signature": table.signature} for table in tables],
            )
            session.execute("checkpoint target; use memory; detach target")


def _require_other_duckdb_file(file: DatabaseFile, path: Path) -> None:
    if path.samefile(file.path):
        raise BasketError(f"{path} is the database itself; publish to another file.")
    if path.is_file():
        with path.open("rb") as stream:
            if stream.read(12)[8:] == b"DUCK":
                return
    raise BasketError(f"{path} is neither a DuckDB file nor a folder; choose another target.")


def _published_before(session: Session, present: dict[str, str]) -> list[str]:
    if present.get(MANIFEST) != signature(["name", "column_names"]):
        return []
    recorded = session.execute(f"from {MANIFEST}")
    return [MANIFEST, *(name for name, columns in recorded if present.get(name) == columns)]
