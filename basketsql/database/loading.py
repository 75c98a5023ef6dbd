"""The library's methods that bring data in."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from duckdb import DuckDBPyRelation

from basketsql.exports.relations import relation_of
from basketsql.loading import loader
from basketsql.loading.options import LoadOptions
from basketsql.loading.summary import LoadReport
from basketsql.storage.file import DatabaseFile

if TYPE_CHECKING:
    from basketsql.loading.catalog import CatalogSummary


class Loading:
    _file: DatabaseFile

    def load(self, *sources: Any, dry_run: bool = False, **options: Any) -> LoadReport:
        """Load files, folders, a database URL, data frames or lists of baskets: all or none."""
        load_options = LoadOptions(**options)
        with self._file.write(create=True) as session:
            report = LoadReport(loader.load(session, list(sources), load_options, preview=dry_run))
            session.is_discarded = dry_run or all(summary.is_repeat for summary in report)
        return report

    def catalog(
        self,
        source: Any,
        *,
        item: str | None = None,
        name: str | None = None,
        cost: str | None = None,
        level: str | Sequence[str] = (),
        **options: Any,
    ) -> "CatalogSummary":
        """Add names, hierarchy levels and unit costs to items."""
        from basketsql.loading.catalog import load_catalog

        with self._file.write(create=True) as session:
            return load_catalog(
                session,
                source,
                {"item": item, "name": name, "cost": cost},
                level,
                LoadOptions(**options),
            )

    def loads(self) -> DuckDBPyRelation:
        return relation_of(
            self._file,
            lambda _: (
                "select * exclude (content_hash, header_hash, mapping) from loads order by load_id"
            ),
        )

    def unload(self, load_id: int) -> int:
        """Take one load back, and return how many receipts went with it."""
        with self._file.write() as session:
            return loader.unload(session, load_id)
