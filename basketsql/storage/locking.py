"""Takes turns with the other basketsql writers of a file, and clears up after killed ones."""

import logging
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from glob import escape
from pathlib import Path

from basketsql.errors import BasketError

log = logging.getLogger(__name__)

SWAP_SECONDS = 5.0


@contextmanager
def writers_turn(path: Path, wait: bool = True) -> Iterator[Path]:
    """Queue behind other basketsql writers of `path`, and give an empty folder to work in."""
    if not path.parent.is_dir():
        raise BasketError(f"The folder {path.parent} does not exist. Create it first.")
    folder = _work_folder(path)
    with _locked(path, wait):
        try:
            _clear_work(path)
            # On Windows that mode becomes an access list, which files keep when they move out.
            folder.mkdir(mode=0o700 if os.name == "posix" else 0o777)
            (folder / "scratch").mkdir()
            yield folder / "scratch"
        finally:
            _clear_work(path)


def clear_litter(path: Path) -> None:
    """Remove what a killed writer left. A live one is waited for only in the middle of its swap."""
    deadline = time.monotonic() + SWAP_SECONDS
    while _work_folder(path).exists() or _lock_file(path).exists():
        with suppress(OSError), writers_turn(path, wait=False):
            pass
        if path.exists() or not set_aside(path).exists() or time.monotonic() > deadline:
            return
        time.sleep(0.01)


def set_aside(path: Path) -> Path:
    """Where the present version waits while the next takes its name in two steps."""
    return _work_folder(path) / "previous"


def _clear_work(path: Path) -> None:
    if set_aside(path).exists():
        # Windows keeps the name of a deleted file for as long as it is open, so that is a new one.
        leftover = path.with_name(f".{path.name}.{os.urandom(4).hex()}.replaced")
        set_aside(path).rename(leftover if path.exists() else path)
    if os.name != "posix":
        for leftover in path.parent.glob(f".{escape(path.name)}.????????.replaced"):
            with suppress(OSError):
                leftover.unlink()
    shutil.rmtree(_work_folder(path), ignore_errors=True)


@contextmanager
def _locked(path: Path, wait: bool) -> Iterator[None]:
    """The holder deletes the lock file, so a waiter must see that it locked the present one."""
    from filelock import lock_descriptor, unlock_descriptor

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
            if _is_same(descriptor, lock_file):
                try:
                    yield
                    return
                finally:
                    if os.name == "posix":
                        _remove(lock_file)
                    unlock_descriptor(descriptor)
        finally:
            os.close(descriptor)
            if os.name != "posix":
                # Windows refuses while anyone has it open, so the last one out succeeds.
                _remove(lock_file)


def _is_same(descriptor: int, path: Path) -> bool:
    try:
        return os.path.samestat(os.fstat(descriptor), path.stat())
    except FileNotFoundError:
        return False


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def _work_folder(path: Path) -> Path:
    return path.with_name(f".{path.name}.work")


def _lock_file(path: Path) -> Path:
    return path.with_name(f".{path.name}.lock")
