"""Market basket analysis in SQL. Start with `basketsql.connect(path)`."""

import os
from typing import TYPE_CHECKING

from basketsql.errors import BasketError, OptionError

if TYPE_CHECKING:
    from basketsql.database import Database

__all__ = ["BasketError", "OptionError", "connect"]

DEFAULT_PATH = "basketsql.duckdb"


def connect(
    path: str | os.PathLike[str] | None = None,
    *,
    memory_limit: str | None = None,
    threads: int | None = None,
) -> "Database":
    """The database at `path`, $BASKETSQL_DB or basketsql.duckdb. A load creates the file."""
    # Imported here so that `basketsql --help` does not wait for DuckDB.
    from basketsql.database import Database

    return Database(path or os.environ.get("BASKETSQL_DB") or DEFAULT_PATH, memory_limit, threads)
