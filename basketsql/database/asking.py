"""The library's questions to all loaded receipts."""

from typing import TYPE_CHECKING, overload

from duckdb import DuckDBPyRelation

from basketsql.arguments import Day, Texts
from basketsql.database.reviewing import Reviewing, receipts_asked_for
from basketsql.exports.relations import relation_of
from basketsql.storage.session import explained_failures
from basketsql.text import as_list

if TYPE_CHECKING:
    from basketsql.analysis.stats import ItemStats, Stats


class Asking(Reviewing):
    @overload
    def stats(
        self,
        item: None = None,
        *,
        within: str | None = None,
        exclude: Texts = (),
        since: Day | None = None,
        until: Day | None = None,
        last: str | int | None = None,
        store: Texts = (),
        where: str | None = None,
    ) -> "Stats": ...
    @overload
    def stats(
        self,
        item: str,
        *,
        within: str | None = None,
        exclude: Texts = (),
        since: Day | None = None,
        until: Day | None = None,
        last: str | int | None = None,
        store: Texts = (),
        where: str | None = None,
    ) -> "ItemStats": ...
    def stats(
        self,
        item: str | None = None,
        *,
        within: str | None = None,
        exclude: Texts = (),
        since: Day | None = None,
        until: Day | None = None,
        last: str | int | None = None,
        store: Texts = (),
        where: str | None = None,
    ) -> "Stats | ItemStats":
        """What the receipts look like, or the profile and partners of one item.

        Args:
            item: The code or name of an item, or the name of a category.
            within: Count only the purchases in this category, "LEVEL=VALUE"; with `item`, list
                only the partners in it.
            exclude: Items or categories to drop, keeping their receipts; * and ? match.
            since: The first day to count.
            until: The last day to count.
            last: Count only this many days, such as "28d", up to the last loaded one.
            store: Count only these stores.
            where: An SQL condition on the receipts' columns and their customers' attributes.
        """
        given = locals()
        from basketsql.analysis.stats import item_stats, shop_stats

        with explained_failures():
            session = self._file.read()
            receipts = receipts_asked_for(session, given)
            if item is None:
                return shop_stats(session, receipts, within, as_list(exclude))
            return item_stats(session, receipts, str(item), within, as_list(exclude))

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
