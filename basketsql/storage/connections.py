"""Opens DuckDB with our settings, and attaches files to it."""

import os
import re
import shutil
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import duckdb

from basketsql.errors import BasketError, OptionError
from basketsql.storage import windows
from basketsql.storage.session import Session
from basketsql.storage.templates import literal
from basketsql.text import first_line

HOLDER_WAIT_SECONDS = 3.0
# DuckDB 2's own format opens in no 1.x client, and those are what BI drivers ship.
PORTABLE_FORMAT = "v1.0.0"
# A private copy is thrown away after a crash, so it needs no write-ahead log.
NO_LOG = "recovery_mode no_wal_writes"
# Every table takes at least one block, and most of ours are small.
BLOCK_BYTES = 65536
_SPILL = ".basketsql-spill"


@dataclass(frozen=True)
class Resources:
    """How much of the machine DuckDB may use."""

    memory_limit: str | None = None
    threads: int | None = None

    def __post_init__(self) -> None:
        size = r"(?i)\s*(?!0+\D*$)\d+(\.\d+)?\s*[kmgt]i?b\s*"
        if self.memory_limit is not None and not re.fullmatch(size, self.memory_limit):
            raise OptionError(
                f"--memory-limit takes a size such as 2GB, not {self.memory_limit!r}."
            )
        if self.threads is not None and not 1 <= self.threads <= 1024:
            raise OptionError(f"--threads takes a number from 1 to 1024, not {self.threads}.")


def open_session(scratch: Path, resources: Resources) -> Session:
    """A session on a new DuckDB instance with no file yet, which spills into `scratch`."""
    _clear_dead_spills(scratch.parent)
    config: dict[str, str | bool | int | float | list[str]] = {
        "autoinstall_known_extensions": False,
        "python_enable_replacements": False,
        "storage_compatibility_version": PORTABLE_FORMAT,
        "temp_directory": str(passing_folder(scratch)),
        # Compresses rows while they are still in the processor's cache.
        "write_buffer_row_group_count": 1,
    }
    if resources.memory_limit:
        config["memory_limit"] = resources.memory_limit
    if resources.threads:
        config["threads"] = resources.threads
    return Session(duckdb.connect(config=config), scratch)


def reused(instance: duckdb.DuckDBPyConnection, scratch: Path) -> Session | None:
    """A writer's instance as `open_session` would give it, unless it has spilled."""
    spill = literal(str(passing_folder(scratch)))
    try:
        instance.execute(f"detach database if exists original; set temp_directory = {spill}")
    except duckdb.Error:
        return None
    return Session(instance, scratch)


def passing_folder(path: Path) -> Path:
    """A name beside `path` for a folder that the next command clears if this process is killed."""
    return path.with_name(f"{path.name}.{os.getpid()}{_SPILL}")


def _clear_dead_spills(folder: Path) -> None:
    """Readers take no lock, so what a killed one spilled is known by its process id."""
    for spill in folder.glob(f"*{_SPILL}"):
        with suppress(PermissionError, ValueError, OverflowError):
            if _has_ended(int(Path(spill.stem).suffix[1:])):
                shutil.rmtree(spill, ignore_errors=True)


def _has_ended(process_id: int) -> bool:
    if os.name != "posix":
        return windows.has_ended(process_id)
    try:
        os.kill(process_id, 0)
    except ProcessLookupError:
        return True
    return False


def attach(session: Session, path: Path, alias: str, options: str) -> None:
    """Attach a DuckDB file, waiting briefly for another program to let go of it."""
    statement = f"attach {literal(str(path))} as {alias} (type duckdb, {options})"
    deadline = time.monotonic() + HOLDER_WAIT_SECONDS
    while True:
        try:
            session.connection.execute(statement)
            return
        except duckdb.Error as error:
            holder = _holder(path, error)
            if holder is None:
                raise _unreadable(path, error) from error
            if time.monotonic() > deadline:
                raise BasketError(
                    f"{path} is held by {holder}. Close that connection, or make it read-only, "
                    "and try again."
                ) from error
        time.sleep(0.1)


def attach_draft(session: Session, draft: Path, alias: str) -> None:
    """Attach a private copy for writing, or make a new file."""
    if draft.exists():
        attach(session, draft, alias, NO_LOG)
    else:
        attach_new(session, draft, alias)


def attach_new(session: Session, path: Path, alias: str, version: str = PORTABLE_FORMAT) -> None:
    attach(session, path, alias, f"storage_version '{version}', block_size {BLOCK_BYTES}, {NO_LOG}")


def _holder(path: Path, error: duckdb.Error) -> str | None:
    if match := re.search(r"(?:held in|already open in)\s+(.+?\(PID \d+\))", str(error), re.DOTALL):
        return match[1]
    if "Unique file handle conflict" in str(error):
        return "another connection in this program"
    # Windows words its refusal in the user's language.
    is_locked = "Cannot open file" in str(error) and windows.is_open_elsewhere(path)
    return "another program" if is_locked or "Could not set lock" in str(error) else None


def _unreadable(path: Path, error: duckdb.Error) -> BasketError:
    if "not a valid DuckDB" in str(error):
        return not_ours(path)
    if "Cannot open file" in str(error):
        cause = first_line(error).rpartition('": ')[2]
        return BasketError(f"Cannot open {path}: {cause}. Check its permissions, and try again.")
    return BasketError(
        f"Cannot open {path}: {first_line(error)}. Restore it from a backup, or choose another"
        " file."
    )


def not_ours(path: Path) -> BasketError:
    return BasketError(f"{path} is not a basketsql database; choose another file with --db.")
