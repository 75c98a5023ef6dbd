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
from contextlib import contextmanager, suppress
from pathlib import Path

from basketsql.errors import BasketError
from basketsql.storage.connections import HOLDER_WAIT_SECONDS, attach
from basketsql.storage.session import Session

log = logging.getLogger(__name__)
Version = tuple[int, int, int] | None


def version_of(path: Path) -> Version:
    """Differs whenever the file has been replaced or written; None where there is no file."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


@contextmanager
def writers_turn(path: Path, wait: bool = True) -> Iterator[Path]:
    """Queue behind other basketsql writers of `path`, and give an empty folder to work in."""
    if not path.parent.is_dir():
        raise BasketError(f"The folder {path.parent} does not exist. Create it first.")
    folder = _work_folder(path)
    with _locked(path, wait):
        try:
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(mode=0o700)
            (folder / "scratch").mkdir()
            yield folder / "scratch"
        finally:
            shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def _locked(path: Path, wait: bool) -> Iterator[None]:
    """The holder deletes the lock file, so a waiter must see that it locked the present one."""
    from filelock import lock_descriptor

    lock_file = _lock_file(path)
    notice = [f"Waiting for another basketsql command to finish writing {path.name}."]
    while True:
        descriptor = os.open(lock_file, os.O_RDONLY | os.O_CREAT, 0o666)
        try:
            if not lock_descriptor(descriptor, blocking=False):
                if not wait:
                    raise BlockingIOError
                if notice:
                    log.info(notice.pop())
                lock_descriptor(descriptor)
            version = version_of(lock_file)
            if version and version[0] == os.fstat(descriptor).st_ino:
                try:
                    yield
                    return
                finally:
                    with suppress(OSError):
                        lock_file.unlink()
        finally:
            os.close(descriptor)


def clear_litter(path: Path) -> None:
    """Remove what a killed writer left, unless a live one is at work."""
    if _work_folder(path).exists() or _lock_file(path).exists():
        with suppress(OSError), writers_turn(path, wait=False):
            pass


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
    if exists and copy:
        shutil.copyfile(path, draft)
        # Closing any handle on a file drops this process's lock on it, so take the lock again.
        session.connection.execute("detach original")
        attach(session, path, "original", "read_only")
    yield draft
    if not draft.exists():
        return
    if version_of(path) != version or log_file.exists():
        raise BasketError(f"Another program changed {path} meanwhile. Run the command again.")
    if not exists:
        move_into_place(draft, path)
    elif sys.platform == "win32":
        session.connection.execute("detach original")
        move_into_place(draft, path)
    else:
        with path.open("rb+") as old_version:
            move_into_place(draft, path)
            try:
                os.lockf(old_version.fileno(), os.F_TLOCK, 0)
            except OSError:
                log.info(
                    "Programs that have %s open see the change when they reconnect.", path.name
                )


def move_into_place(draft: Path, path: Path) -> None:
    """Rename durably, keeping the permissions and, where allowed, the owner of `path`."""
    flush_to_disk(draft)
    if path.exists():
        shutil.copymode(path, draft)
        status = path.stat()
        for owner in (-1, status.st_uid):
            with suppress(PermissionError, AttributeError):
                os.chown(draft, owner, status.st_gid)
    deadline = time.monotonic() + HOLDER_WAIT_SECONDS
    while True:
        try:
            draft.replace(path)
            break
        except OSError as error:
            if time.monotonic() > deadline:
                raise BasketError(
                    f"The system refuses to replace {path} ({error.strerror}), as Windows does "
                    "while a program has it open. Disconnect your BI tool and try again, or point "
                    "that tool at a copy made by `basketsql publish`."
                ) from error
            time.sleep(0.1)
    if os.name == "posix":
        folder = os.open(path.parent, os.O_RDONLY)
        os.fsync(folder)
        os.close(folder)


def flush_to_disk(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())


def _work_folder(path: Path) -> Path:
    return path.with_name(f".{path.name}.work")


def _lock_file(path: Path) -> Path:
    return path.with_name(f".{path.name}.lock")
