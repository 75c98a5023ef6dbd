"""The library's methods that copy results out, and that look after the file."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from duckdb import DuckDBPyRelation

from basketsql.exports import files, relations, saved
from basketsql.exports.relations import relation_of
from basketsql.storage.file import DatabaseFile
from basketsql.storage.session import explained_failures

if TYPE_CHECKING:
    pass

LISTING_SUFFIXES = (".csv", ".json", ".parquet", ".xlsx")


class Sharing:
    _file: DatabaseFile

    def sql(
        self, query: str, *, save: str | None = None, overwrite: bool = False
    ) -> DuckDBPyRelation:
        """One read-only query."""
        with saved.query_errors():
            return relation_of(
                self._file, lambda session: saved.reading_query(session, query), save, overwrite
            )

    def export(
        self, listing: DuckDBPyRelation, path: str | os.PathLike[str], *, overwrite: bool = False
    ) -> None:
        """Write a listing as .csv, .json, .parquet or .xlsx."""
        files.check_target(self._file, Path(path), LISTING_SUFFIXES, overwrite)
        files.write_file(listing, Path(path))

    def check_output(
        self, path: Path, overwrite: bool, suffixes: Sequence[str] = LISTING_SUFFIXES
    ) -> None:
        """Refuse now what `export` would refuse later."""
        files.check_target(self._file, path, suffixes, overwrite)

    def publish(self, target: str | os.PathLike[str]) -> list[str]:
        """Copy the readable views and saved tables out for BI, and return their names."""
        from basketsql.exports.publish import publish

        return publish(self._file, os.fspath(target))

    def check(self) -> list[str]:
        """Verify the file. Returns what was proved, and raises BasketError if anything is wrong."""
        from basketsql.storage.check import check

        with explained_failures():
            return check(self._file.read())

    def compact(self) -> tuple[int, int]:
        """Give free space back, and return the file's size in bytes before and after."""
        return self._file.compact()

    def about(self, listing: DuckDBPyRelation) -> relations.About:
        """A listing's `total`, `hidden` and `notices`.

        Args:
            listing: A relation as a method of this library returned it.
        """
        return relations.about(listing)
