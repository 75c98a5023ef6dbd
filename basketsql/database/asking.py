"""The library's questions to all loaded receipts."""

from typing import TYPE_CHECKING, overload

from duckdb import DuckDBPyRelation

from basketsql.database.reviewing import Reviewing
from basketsql.exports.relations import relation_of
from basketsql.storage.session import explained_failures

if TYPE_CHECKING:
    from basketsql.analysis.stats import ItemStats, Stats


class Asking(Reviewing):
    @overload
    def stats(self, item: None = None) -> "Stats": ...
    @overload
    def stats(self, item: str) -> "ItemStats": ...
    def stats(self, item: str | None = None) -> "Stats | ItemStats":
        """What the receipts look like, or the profile of one item."""
        from basketsql.analysis.stats import item_stats, shop_stats

        with explained_failures():
            session = self._file.read()
            return shop_stats(session) if item is None else item_stats(session, item)

    def receipts(
        self,
        *items: str,
        within: str | None = None,
        limit: int | None = None,
        save: str | None = None,
        overwrite: bool = False,
    ) -> DuckDBPyRelation:
        """All loaded receipts that hold these items. `Run.receipts` looks among a run's own.

        Args:
            items: Codes or names of items, or names of categories.
            within: Only those with an item of this category, as "LEVEL=VALUE".
            limit: Most rows to give; by default all.
            save: Keep the result as the table saved.NAME.
            overwrite: Replace that table if it exists.
        """
        from basketsql.analysis.listings import evidence

        return relation_of(
            self._file,
            lambda session: evidence.receipts_holding(session, None, list(items), within, limit),
            save,
            overwrite,
        )
