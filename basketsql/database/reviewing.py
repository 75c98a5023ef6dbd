"""The library's methods for a category review. None needs a run."""

from typing import Any

from duckdb import DuckDBPyRelation

from basketsql.arguments import Day, Texts
from basketsql.errors import BasketError, OptionError
from basketsql.exports.relations import relation_of
from basketsql.receipts.choosing import Receipts, choose_receipts
from basketsql.runs.options import MineOptions
from basketsql.storage.file import DatabaseFile
from basketsql.storage.listing import Listing
from basketsql.storage.session import Session
from basketsql.text import as_list


class Reviewing:
    _file: DatabaseFile

    def items(
        self,
        *,
        within: str | None = None,
        level: str | None = None,
        sort: str | None = None,
        ascending: bool = False,
        exclude: Texts = (),
        since: Day | None = None,
        until: Day | None = None,
        last: str | int | None = None,
        store: Texts = (),
        where: str | None = None,
        limit: int | None = None,
        save: str | None = None,
        overwrite: bool = False,
    ) -> DuckDBPyRelation:
        """The range table: one row a product. A column whose data is not loaded is left out.

        Args:
            within: Only the products of this category, as "LEVEL=VALUE".
            level: One row for each category of this level, not for each product.
            sort: A column to sort by, largest first; by default revenue, or else receipts.
            ascending: Sort smallest first.
            exclude: Items or categories to drop, keeping their receipts; * and ? match.
            since: The first day to count.
            until: The last day to count.
            last: Count only this many days, such as "28d", up to the last loaded one.
            store: Count only these stores.
            where: An SQL condition on the receipts' columns and their customers' attributes.
            limit: Most rows to give; by default all.
            save: Keep the result as the table saved.NAME.
            overwrite: Replace that table if it exists.
        """
        given = locals()
        from basketsql.analysis.categories.range_table import range_table
        from basketsql.analysis.categories.shelf import choose_shelf

        def build(session: Session) -> Listing:
            receipts = receipts_asked_for(session, given)
            shelf = choose_shelf(session, receipts, within, level, as_list(exclude))
            return range_table(session, shelf, sort, ascending, limit)

        return relation_of(self._file, build, save, overwrite)

    def switching(
        self,
        item: str | None = None,
        *,
        within: str | None = None,
        level: str | None = None,
        exclude: Texts = (),
        since: Day | None = None,
        until: Day | None = None,
        last: str | int | None = None,
        store: Texts = (),
        where: str | None = None,
        limit: int | None = None,
        save: str | None = None,
        overwrite: bool = False,
    ) -> DuckDBPyRelation:
        """What customers buy instead from trip to trip, where chance does not explain it.

        Args:
            item: Only switches away from this item, or from the items of this category.
            within: Only switches within this category, as "LEVEL=VALUE".
            level: Switches between the categories of this level, such as brands; needs `within`.
            exclude: Items or categories to drop, keeping their receipts; * and ? match.
            since: The first day to count.
            until: The last day to count.
            last: Count only this many days, such as "28d", up to the last loaded one.
            store: Count only these stores.
            where: An SQL condition on the receipts' columns and their customers' attributes.
            limit: Most rows to give; by default all.
            save: Keep the result as the table saved.NAME.
            overwrite: Replace that table if it exists.
        """
        given = locals()
        from basketsql.analysis.categories.shelf import choose_shelf
        from basketsql.analysis.categories.switching import switching

        def build(session: Session) -> Listing:
            receipts = receipts_asked_for(session, given)
            shelf = choose_shelf(session, receipts, within, level, as_list(exclude))
            return switching(session, shelf, None if item is None else str(item), limit)

        return relation_of(self._file, build, save, overwrite)

    def attach(
        self,
        item: str,
        *,
        by: str | None = None,
        with_items: Texts = (),
        within: str | None = None,
        level: str | None = None,
        exclude: Texts = (),
        since: Day | None = None,
        until: Day | None = None,
        last: str | int | None = None,
        store: Texts = (),
        where: str | None = None,
        limit: int | None = None,
        save: str | None = None,
        overwrite: bool = False,
    ) -> DuckDBPyRelation:
        """How often other items come with this one, in all or by segment.

        Args:
            item: The code or name of an item, or the name of a category.
            by: "store", "year", "month", "weekday", "daypart", "hour", a kept column, or an
                attribute of customers.
            with_items: List only these items, or the items of these categories.
            within: List only the items of this category, as "LEVEL=VALUE".
            level: List the categories of this level, not products.
            exclude: Items or categories to drop, keeping their receipts; * and ? match.
            since: The first day to count.
            until: The last day to count.
            last: Count only this many days, such as "28d", up to the last loaded one.
            store: Count only these stores.
            where: An SQL condition on the receipts' columns and their customers' attributes.
            limit: Most rows to give; by default all.
            save: Keep the result as the table saved.NAME.
            overwrite: Replace that table if it exists.
        """
        given = locals() | {"by": None}
        from basketsql.analysis.categories.anchor import company_of, find_anchor
        from basketsql.analysis.categories.attach import attach_rates

        def build(session: Session) -> Listing:
            receipts = receipts_asked_for(session, given)
            anchor = find_anchor(session, str(item))
            company = company_of(
                session, receipts, anchor, level, within, as_list(with_items), as_list(exclude)
            )
            return attach_rates(session, company, by, limit)

        return relation_of(self._file, build, save, overwrite)


def receipts_asked_for(session: Session, given: dict[str, Any]) -> Receipts:
    """The receipts that a method's scope parameters choose."""
    limit = given.get("limit")
    if limit is not None and not (isinstance(limit, int) and limit >= 0):
        raise OptionError(f"--limit takes a whole number, or 0 for all rows; not {limit!r}.")
    if session.value("select 1 from transactions limit 1") is None:
        raise BasketError("There are no receipts yet; add some with `basketsql load FILE`.")
    return choose_receipts(session, MineOptions.from_arguments(given).scope)[0]
