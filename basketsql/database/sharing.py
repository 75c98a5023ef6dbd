"""The library's methods that copy results out, and that look after the file."""

import os
from collections.abc import Sequence

from duckdb import DuckDBPyRelation

from basketsql.exports import files, relations, saved
from basketsql.exports.relations import relation_of
from basketsql.storage.file import DatabaseFile
from basketsql.storage.session import explained_failures

LISTING_SUFFIXES = (".csv", ".json", ".parquet", ".xlsx")


class Sharing:
    _file: DatabaseFile

    def sql(
        self, query: str, *, save: str | None = None, overwrite: bool = False
    ) -> DuckDBPyRelation:
        """One read-only query.

        Args:
            query: A SELECT on the file's tables and views.
            save: Keep the result as the table saved.NAME.
            overwrite: Replace that table if it exists.
        """
        with saved.query_errors():
            return relation_of(
                self._file, lambda session: saved.reading_query(session, query), save, overwrite
            )

    def export(
        self, listing: DuckDBPyRelation, path: str | os.PathLike[str], *, overwrite: bool = False
    ) -> None:
        """Write a listing to a file, which appears only once it is whole.

        Args:
            listing: Any DuckDB relation.
            path: A file that ends in .csv, .json, .parquet or .xlsx.
            overwrite: Replace the file if it exists.
        """
        files.write_file(listing, files.check_target(self._file, path, LISTING_SUFFIXES, overwrite))

    def check_output(
        self,
        path: str | os.PathLike[str],
        overwrite: bool,
        suffixes: Sequence[str] = LISTING_SUFFIXES,
    ) -> None:
        """Refuse now what `export` would refuse later.

        Args:
            path: The file to be written.
            overwrite: Whether it may be replaced.
            suffixes: The endings that it may have.
        """
        files.check_target(self._file, path, suffixes, overwrite)

    def publish(self, target: str | os.PathLike[str]) -> list[str]:
        """Copy the readable views and saved tables out for BI, and return their names.

        Args:
            target: A .duckdb file, a folder for Parquet files, or an SQLAlchemy URL.
        """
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
