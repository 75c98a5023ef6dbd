"""The database file: read-only sessions on it, and whole-or-nothing changes to it."""

import logging
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from weakref import WeakSet

from duckdb import DuckDBPyConnection

from basketsql.errors import BasketError
from basketsql.storage import schema
from basketsql.storage.connections import Resources, attach, attach_draft, open_session
from basketsql.storage.session import CATALOG, Session, explained_failures
from basketsql.storage.swapping import Version, clear_litter, replacement, version_of, writers_turn
from basketsql.storage.templates import literal

log = logging.getLogger(__name__)


class DatabaseFile:
    def __init__(self, path: Path, resources: Resources) -> None:
        # Following links means that a swap replaces their target, and they stay links.
        self.path = path.expanduser().resolve()
        self.resources = resources
        self._reader: Session | None = None
        self._reader_version: Version = None
        # Relations keep these alive, on this version of the file or an earlier one.
        self._handed_out: WeakSet[DuckDBPyConnection] = WeakSet()

    def read(self) -> Session:
        """A new read-only session on the newest version of the file."""
        session = self.shared_reader().sibling()
        self._handed_out.add(session.connection)
        return session

    def shared_reader(self) -> Session:
        """The one session that stays open for as long as the file does not change."""
        if self._reader is None or version_of(self.path) != self._reader_version:
            clear_litter(self.path)
            self._require_file()
            scratch = Path(tempfile.gettempdir()) / f"basketsql-{secrets.token_hex(8)}"
            reader = open_session(scratch, self.resources)
            self._reader_version = version_of(self.path)
            attach(reader, self.path, CATALOG, "read_only")
            reader.connection.execute(f"use {CATALOG}")
            if schema.format_version(reader, self.path) < len(schema.migrations()):
                reader.connection.close()
                with self.write():
                    log.info("Upgrading %s to the present format.", self.path.name)
                return self.shared_reader()
            self._reader = reader
        return self._reader

    @contextmanager
    def write(self, create: bool = False) -> Iterator[Session]:
        """A session on a private copy, which takes the file's place if all goes well."""
        with self._draft(create, copy=True) as (session, draft):
            if is_new := not draft.exists():
                schema.unpack_empty(draft)
            else:
                schema.format_version(session, self.path, "original")
            attach_draft(session, draft, CATALOG)
            session.connection.execute(f"use {CATALOG}")
            if is_new:
                session.run("storage/created_now")
            schema.upgrade(session, schema.format_version(session, self.path))
            yield session
            if paths := [str(path) for path in session.files_read]:
                session.execute(
                    f"insert or ignore into input_files select unnest({literal(paths)})"
                )
            session.execute(f"checkpoint {CATALOG}; use memory; detach {CATALOG}")
            if session.is_discarded:
                draft.unlink()

    def compact(self) -> tuple[int, int]:
        """Rewrite the file without its free space, and return its size before and after."""
        self.shared_reader()  # Upgrades an older file first.
        with self._draft(create=False, copy=False) as (session, draft):
            schema.format_version(session, self.path, "original")
            size_before = self.path.stat().st_size
            attach_draft(session, draft, CATALOG)
            session.execute(f"copy from database original to {CATALOG}; use {CATALOG}")
            schema.describe(session)
            session.execute(f"checkpoint {CATALOG}; use memory; detach {CATALOG}")
            size_after = min(size_before, draft.stat().st_size)
            if size_after == size_before:
                draft.unlink()
        return size_before, size_after

    def close(self) -> None:
        for connection in list(self._handed_out):
            connection.close()
        if self._reader is not None:
            self._reader.connection.close()
            self._reader = None

    @contextmanager
    def _draft(self, create: bool, copy: bool) -> Iterator[tuple[Session, Path]]:
        if not create or self.path.is_dir():
            self._require_file()
        # Relations that were handed out keep their own hold on the old version.
        self._reader = None
        with explained_failures(), writers_turn(self.path) as scratch:
            session = open_session(scratch, self.resources)
            with closing(session.connection), replacement(session, self.path, copy) as draft:
                yield session, draft

    def _require_file(self) -> None:
        if self.path.is_dir():
            raise BasketError(f"{self.path} is a folder; give --db the name of a file.")
        if not self.path.exists():
            raise BasketError(
                f"There is no database at {self.path}; "
                "make one with `basketsql load FILE`, or name yours with --db."
            )
