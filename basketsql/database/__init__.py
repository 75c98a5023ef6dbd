"""The library's front door. Each method mirrors the command of the same name."""

import os
from pathlib import Path
from typing import Self

from basketsql.database.asking import Asking
from basketsql.database.comparing import Comparing
from basketsql.database.evaluating import Evaluating
from basketsql.database.loading import Loading
from basketsql.database.mining import Mining
from basketsql.database.sharing import Sharing
from basketsql.storage.connections import Resources
from basketsql.storage.file import DatabaseFile
from basketsql.storage.session import Session


class Database(Loading, Mining, Comparing, Asking, Evaluating, Sharing):
    """One database file. `basketsql.connect` gives it.

    Threads may share it, and its runs, for reading and writing; a relation is for one thread at a
    time.

    Args:
        path: The database file. The first load creates it.
        memory_limit: DuckDB's memory, such as "2GB"; the rest spills to disk.
        threads: Processor threads; by default all.
    """

    def __init__(
        self,
        path: str | os.PathLike[str],
        memory_limit: str | None = None,
        threads: int | None = None,
    ) -> None:
        self._file = DatabaseFile(path, Resources(memory_limit, threads), _complete_upgrade)

    @property
    def path(self) -> Path:
        """The file's full path, with any links followed."""
        return self._file.path

    def close(self) -> None:
        """Let go of the file. Relations from this database stop working."""
        self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _complete_upgrade(session: Session) -> None:
    from basketsql.mining.older_runs import complete_older_runs

    complete_older_runs(session)
