"""Copies the readable views and the saved tables out for BI tools."""

import re
from pathlib import Path

from basketsql.errors import BasketError, OptionError
from basketsql.exports.publish import to_duckdb, to_parquet
from basketsql.exports.publish.tables import published_tables
from basketsql.exports.saved import query_errors
from basketsql.storage.addresses import is_url
from basketsql.storage.file import DatabaseFile
from basketsql.storage.paths import database_path, target_path
from basketsql.storage.session import explained_failures

DUCKDB_SUFFIXES = (".duckdb", ".ddb", ".db")
_OTHER_SUFFIXES = (".csv", ".json", ".parquet", ".sqlite", ".sqlite3", ".xlsx")


def publish(file: DatabaseFile, target: str) -> list[str]:
    """Replace what was published to `target` before, and return the tables' names there."""
    with query_errors(), explained_failures():
        session = file.read()
        tables = published_tables(session)
        if is_url(target):
            from basketsql.exports.publish import to_url

            to_url.publish(session, tables, target)
        elif _is_folder(path := _path_of(target)):
            to_parquet.publish(session, tables, path)
        else:
            to_duckdb.publish(file, database_path(path, "publish"))
    return [table.name for table in tables]


def _path_of(target: str) -> Path:
    # Such as sqlite:bi.db or host=h dbname=bi, which is no name for a new folder.
    is_address = re.match(r"[A-Za-z][\w+]+:|\w+ *=.*[ ;]\w+ *=", target)
    if not target.strip() or is_address:
        raise OptionError(
            "Give a .duckdb file, a folder, or a URL such as postgresql://user@host/database."
        )
    return target_path(target, "publish")


def _is_folder(path: Path) -> bool:
    if path.exists():
        return path.is_dir()
    if path.suffix.lower() in _OTHER_SUFFIXES:
        raise BasketError(
            f"Cannot publish to a {path.suffix} file. Give a .duckdb file, a folder for Parquet "
            "files, or a URL such as sqlite:///bi.sqlite. --output writes a single listing."
        )
    return path.suffix.lower() not in DUCKDB_SUFFIXES
