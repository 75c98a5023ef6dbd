"""The database file: read-only sessions on it, and whole-or-nothing changes to it."""

import logging
import os
import shutil
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from weakref import WeakSet, finalize

import duckdb

from basketsql.errors import BasketError
from basketsql.storage import schema
from basketsql.storage.connections import (
    Resources,
    attach,
    attach_draft,
    open_session,
    passing_folder,
    reused,
)
from basketsql.storage.locking import clear_litter, writers_turn
from basketsql.storage.paths import database_path
from basketsql.storage.rewriting import is_wasteful, rewrite
from basketsql.storage.session import CATALOG, Session, explained_failures
from basketsql.storage.swapping import Version, replacement, version_of
from basketsql.storage.templates import literal
from basketsql.text import first_line

log = logging.getLogger(__name__)


class DatabaseFile:
    """Any number of threads may share one. Each session is for one thread at a time."""

    def __init__(
        self,
        path: str | os.PathLike[str],
        resources: Resources,
        after_upgrade: Callable[[Session], None] = lambda _: None,
    ) -> None:
        """`after_upgrade` fills in what a migration cannot work out in SQL alone."""
        self.path = database_path(path, "--db")
        self.resources = resources
        self._after_upgrade = after_upgrade
        self._lock = threading.Lock()
        # Stays open for as long as the file does not change, and is only ever asked for siblings.
        self._reader: Session | None = None
        self._reader_version: Version = None
        # The last writer's instance of DuckDB, which saves the next reader starting one.
        self._spare: Session | None = None
        # Relations keep these alive, on this version of the file or an earlier one.
        self._handed_out: WeakSet[duckdb.DuckDBPyConnection] = WeakSet()
        self._upgraded_copies: list[finalize[..., DatabaseFile]] = []

    @property
    def version(self) -> Version:
        """Differs whenever the file has changed. For a cache, take it before you `read`."""
        return version_of(self.path)

    def read(self) -> Session:
        """A new read-only session on the newest version of the file."""
        while True:
            with self._lock:
                if self._reader is None or self.version != self._reader_version:
                    self._reader = self._open()
                if self._reader is not None:
                    session = self._reader.sibling()
                    self._handed_out.add(session.connection)
                    return session
            # Outside the lock, which the writer before us in the queue may need.
            self._upgrade()

    @contextmanager
    def write(self, create: bool = False, erase: bool = False) -> Iterator[Session]:
        """A session on a private copy, which takes the file's place if all goes well.

        With `erase`, what was deleted can no longer be found in the file's bytes.
        """
        while True:
            with self._draft(create, copy=True) as (session, draft):
                if self._upgrade_draft(session, draft):
                    # That is kept, whatever becomes of the change.
                    continue
                yield session
                if paths := [str(path) for path in session.files_read]:
                    session.execute(
                        f"insert or ignore into input_files (path) select unnest({literal(paths)})"
                    )
                if session.is_discarded:
                    _discard(session, draft)
                else:
                    _finish(session, draft, erase, may_be_wasteful=self.path.exists())
                return

    def compact(self) -> tuple[int, int]:
        """Rewrite the file without its free space, and return its size before and after."""
        self.read()  # Upgrades an older file first.
        with self._draft(create=False, copy=False) as (session, draft):
            size_before = self.path.stat().st_size
            rewrite(session, "original", draft)
            size_after = min(size_before, draft.stat().st_size)
            if size_after == size_before:
                draft.unlink()
        return size_before, size_after

    def close(self) -> None:
        with self._lock:
            for connection in list(self._handed_out):
                connection.close()
            for session in filter(None, (self._reader, self._spare)):
                session.connection.close()
            self._reader = self._spare = None
            while self._upgraded_copies:
                self._upgraded_copies.pop()()

    def _open(self) -> Session | None:
        """A reader, or None if the file has to be upgraded first."""
        clear_litter(self.path)
        self._require_file()
        self._reader_version = self.version
        reader, self._spare = self._spare or open_session(_private_name(), self.resources), None
        try:
            attach(reader, self.path, CATALOG, "read_only")
            if schema.format_version(reader, self.path) < len(schema.migrations()):
                if os.access(self.path, os.W_OK) and os.access(self.path.parent, os.W_OK):
                    reader.connection.close()
                    return None
                reader.connection.execute(f"detach {CATALOG}")
                attach(reader, self._upgraded_copy(), CATALOG, "read_only")
        except BaseException as error:
            reader.connection.close()
            if isinstance(error, BasketError) and self.version != self._reader_version:
                # It was swapped just as we opened it.
                return self._open()
            raise
        reader.connection.execute(f"use {CATALOG}")
        return reader

    def _upgrade(self) -> None:
        with self._draft(create=False, copy=True) as (session, draft):
            if not self._upgrade_draft(session, draft):
                # Another writer has done it meanwhile.
                _discard(session, draft)

    def _upgrade_draft(self, session: Session, draft: Path) -> bool:
        """Open the draft. If it was in an older format, it is upgraded and finished."""
        if is_new := not draft.exists():
            schema.unpack_empty(draft)
        attach_draft(session, draft, CATALOG)
        session.connection.execute(f"use {CATALOG}")
        version = schema.format_version(session, self.path)
        if is_new:
            # A new file is a copy of a ready-made one, so its history starts now.
            session.execute(f"update basketsql_migrations set applied_at = {schema.NOW}")
            schema.upgrade(session, version)
        elif version < len(schema.migrations()):
            log.info("Upgrading %s to the present format.", self.path.name)
            try:
                schema.upgrade(session, version)
                self._after_upgrade(session)
            except (duckdb.ProgrammingError, duckdb.DataError, duckdb.IntegrityError) as error:
                raise BasketError(
                    f"{self.path} cannot be upgraded, and is unchanged: {first_line(error)}. If"
                    " you changed its tables or used that name, undo that in any DuckDB client."
                ) from error
            _finish(session, draft, erase=True)
            return True
        return False

    def _upgraded_copy(self) -> Path:
        log.info("%s is read-only and in an older format, so a copy is read.", self.path.name)
        folder = passing_folder(_private_name())
        self._upgraded_copies.append(finalize(self, shutil.rmtree, folder, ignore_errors=True))
        with explained_failures():
            folder.mkdir(mode=0o700)
            path = shutil.copyfile(self.path, folder / self.path.name)
        with closing(DatabaseFile(path, self.resources, self._after_upgrade)) as copy:
            copy._upgrade()
        return path

    @contextmanager
    def _draft(self, create: bool, copy: bool) -> Iterator[tuple[Session, Path]]:
        if not create or self.path.is_dir():
            self._require_file()
        with explained_failures(), writers_turn(self.path) as scratch:
            with self._lock:
                # Relations that were handed out keep their own hold on the old version.
                self._reader = None
            with ExitStack() as stack:
                instance = open_session(scratch, self.resources).connection
                stack.callback(instance.close)
                session = Session(instance.cursor(), scratch)
                with closing(session.connection), replacement(session, self.path, copy) as draft:
                    yield session, draft
                if spare := reused(instance, _private_name()):
                    stack.pop_all()
                    with self._lock:
                        self._spare = spare

    def _require_file(self) -> None:
        if self.path.is_dir():
            raise BasketError(f"{self.path} is a folder; give --db the name of a file.")
        if not self.path.exists():
            clear_litter(self.path)
        if not self.path.exists():
            raise BasketError(
                f"There is no database at {self.path}; "
                "make one with `basketsql load FILE`, or name yours with --db."
            )


def _discard(session: Session, draft: Path) -> None:
    session.execute(f"use memory; detach {CATALOG}")
    draft.unlink()


def _finish(session: Session, draft: Path, erase: bool, may_be_wasteful: bool = False) -> None:
    clean = draft.with_name("rewritten.duckdb")
    if erase:
        rewrite(session, CATALOG, clean)
    else:
        session.execute(f"checkpoint {CATALOG}")
        if may_be_wasteful and is_wasteful(session):
            # Saving space is no reason to refuse the change.
            with suppress(BasketError, duckdb.IOException):
                rewrite(session, CATALOG, clean)
    session.execute(f"use memory; detach {CATALOG}")
    if clean.exists():
        clean.replace(draft)


def _private_name() -> Path:
    return Path(tempfile.gettempdir()) / f"basketsql-{os.urandom(8).hex()}"
