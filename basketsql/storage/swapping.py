"""Changes a file by building its next version beside it, and renaming that into place.

Readers keep the version that they opened, and a crash leaves only a scratch folder, which the next
command clears.
"""

import logging
import os
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from basketsql.errors import BasketError
from basketsql.storage import windows
from basketsql.storage.connections import HOLDER_WAIT_SECONDS, attach
from basketsql.storage.locking import set_aside
from basketsql.storage.session import Session

log = logging.getLogger(__name__)
Version = tuple[int, int, int] | None


def version_of(path: Path) -> Version:
    """Differs whenever the file has been replaced or written; None where there is no file."""
    try:
        status = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


@contextmanager
def replacement(session: Session, path: Path, copy: bool = True) -> Iterator[Path]:
    """Give the path of the next version of a DuckDB file, and swap that in on success.

    Meanwhile the present version is attached read-only as `original`. That keeps other programs
    from writing changes that the swap would lose.
    """
    draft = session.scratch / "draft.duckdb"
    log_file = path.with_name(path.name + ".wal")
    if log_file.exists():
        if not path.exists():
            raise BasketError(f"{log_file} belongs to a database that is gone. Delete it first.")
        # Another program writes here, or crashed doing so: its log must go into the file first.
        attach(session, path, "original", "read_write")
        session.connection.execute("checkpoint original; detach original")
    exists = path.exists()
    if exists:
        if not os.access(path, os.W_OK):
            raise BasketError(f"{path} is read-only. Make it writable, or work on a copy.")
        attach(session, path, "original", "read_only")
    version = version_of(path)
    with ExitStack() as handles:
        if exists and copy:
            _copy(session, path, draft, handles)
        yield draft
        if not draft.exists():
            return
        if version_of(path) != version or log_file.exists():
            raise BasketError(f"Another program changed {path} meanwhile. Run the command again.")
        if not exists:
            move_into_place(draft, path)
        elif _swap(session, draft, path):
            log.info("Programs that have %s open see the change when they reconnect.", path.name)


def _copy(session: Session, path: Path, draft: Path, handles: ExitStack) -> None:
    """Where the file system can share blocks, as XFS, Btrfs and ZFS do, this copies none.

    Closing any handle on a file drops this process's lock on it. So the handle either stays open in
    `handles`, or the lock is taken again, which is slower.
    """
    if sys.platform == "linux":
        with suppress(OSError, AttributeError), draft.open("wb") as new:
            old = handles.enter_context(path.open("rb"))
            while os.copy_file_range(old.fileno(), new.fileno(), 2**26):
                pass
            if new.tell() == path.stat().st_size:
                return
    shutil.copyfile(path, draft)
    session.connection.execute("detach original")
    attach(session, path, "original", "read_only")


def _swap(session: Session, draft: Path, path: Path) -> bool:
    """Returns whether another program may still have the old version open."""
    if sys.platform == "win32":
        session.connection.execute("detach original")
        is_open = windows.is_open_elsewhere(path)
        move_into_place(draft, path, is_database=True)
        return is_open
    with path.open("rb+") as old_version:
        move_into_place(draft, path, is_database=True)
        try:
            os.lockf(old_version.fileno(), os.F_TLOCK, 0)
        except OSError:
            return True
    return False


def move_into_place(draft: Path, path: Path, is_database: bool = False) -> None:
    """Rename durably, keeping the permissions and, where allowed, the owner of `path`."""
    flush_to_disk(draft)
    if path.exists():
        shutil.copymode(path, draft)
        status = path.stat()
        for owner in (-1, status.st_uid):
            with suppress(PermissionError, AttributeError):
                os.chown(draft, owner, status.st_gid)
    for is_last_try in _tries():
        try:
            if is_database and windows.is_open_elsewhere(path):
                # Windows replaces no open file, but DuckDB lets its own be renamed. If we are
                # killed before the next step, the next command puts it back.
                path.rename(set_aside(path))
            draft.replace(path)
            break
        except PermissionError as error:
            if is_last_try:
                raise _refusal(path, is_database, error.strerror) from error
    if os.name == "posix":
        # The change is made by now, and not every file system can flush a folder.
        with suppress(OSError):
            folder = os.open(path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)


def require_replaceable(*paths: Path) -> None:
    """Refuse now, before any is touched, if Windows would refuse to replace one of these."""
    for is_last_try in _tries():
        held = [path for path in paths if windows.is_open_elsewhere(path)]
        if not held:
            return
        if is_last_try:
            raise _refusal(held[0], False, None)


def _tries() -> Iterator[bool]:
    """Virus scanners and indexers open a new file for a moment. Yields whether time is up."""
    deadline = time.monotonic() + HOLDER_WAIT_SECONDS
    while True:
        yield time.monotonic() > deadline
        time.sleep(0.1)


def _refusal(path: Path, is_database: bool, cause: str | None) -> BasketError:
    if cause and not windows.is_open_elsewhere(path):
        return BasketError(f"Cannot replace {path}: {cause}. Check its permissions.")
    if is_database:
        return BasketError(
            f"{path} is open in another program, so Windows will not replace it. Disconnect your BI"
            " tool and try again, or point that tool at a copy made by `basketsql publish`."
        )
    return BasketError(
        f"{path} is open in another program, such as Excel. Close it there, and try again."
    )


def flush_to_disk(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())
