"""Market basket analysis in SQL. Start with `basketsql.connect(path)`."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

from basketsql.errors import BasketError, OptionError

if TYPE_CHECKING:
    from basketsql.database import Database
    from basketsql.run import Run

__all__ = ["BasketError", "Database", "OptionError", "Run", "connect"]

DEFAULT_PATH = "basketsql.duckdb"


def connect(
    path: str | os.PathLike[str] | None = None,
    *,
    memory_limit: str | None = None,
    threads: int | None = None,
) -> "Database":
    """Open a database. A load creates the file.

    Args:
        path: The file; by default $BASKETSQL_DB, or else basketsql.duckdb.
        memory_limit: DuckDB's memory, such as "2GB"; the rest spills to disk.
        threads: Processor threads; by default all.
    """
    from basketsql.database import Database

    return Database(path or os.environ.get("BASKETSQL_DB") or DEFAULT_PATH, memory_limit, threads)


if not TYPE_CHECKING:

    def __getattr__(name: str) -> type:
        """The classes are imported late, so that `basketsql --help` does not wait for DuckDB."""
        if name not in ("Database", "Run"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"basketsql.{name.lower()}"), name)
