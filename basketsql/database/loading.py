"""The library's methods that bring data in."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from duckdb import DuckDBPyRelation

from basketsql.arguments import picked_from
from basketsql.exports.relations import relation_of
from basketsql.loading.options import AnySource, DecimalMark, Layout, LoadOptions, OnConflict
from basketsql.storage.file import DatabaseFile
from basketsql.text import as_list

if TYPE_CHECKING:
    from basketsql.loading.catalog import CatalogSummary
    from basketsql.loading.customers import CustomersSummary
    from basketsql.loading.summary import LoadReport


class Loading:
    _file: DatabaseFile

    def load(
        self,
        *sources: AnySource,
        receipt: str | Sequence[str] = (),
        item: str | None = None,
        name: str | None = None,
        date: str | None = None,
        time: str | None = None,
        quantity: str | None = None,
        price: str | None = None,
        amount: str | None = None,
        discount: str | None = None,
        discount_rate: str | None = None,
        order_discount: str | None = None,
        store: str | None = None,
        till: str | None = None,
        customer: str | None = None,
        keep: str | Sequence[str] = (),
        level: str | Sequence[str] = (),
        orders: AnySource | None = None,
        layout: Layout | None = None,
        date_format: str | None = None,
        decimal: DecimalMark | None = None,
        currency: str | None = None,
        unknown_customer: str | Sequence[str] = (),
        skip_status: str | Sequence[str] = (),
        encoding: str | None = None,
        sheet: str | None = None,
        query: str | None = None,
        on_conflict: OnConflict = "stop",
        skip_bad_rows: bool = False,
        dry_run: bool = False,
    ) -> "LoadReport":
        """Load receipts: from all of the sources, or from none.

        Columns are found from their headers and values. To override that, give one by its header
        or its number from 1, or as "" to leave it out.

        Args:
            sources: Files, folders, a database URL, data frames or lists of baskets.
            receipt: The receipt number's column, or several for a number in parts.
            item: The column of the item's code, or of its name if it has no code.
            name: The column of the item's name, beside its code.
            date: The column of the day, or of the day and time.
            time: The column of the time, if it stands apart from the day.
            quantity: The column of units; negative for a return.
            price: The column of one unit's price.
            amount: The column of the whole line's money.
            discount: The column of money off the line.
            discount_rate: The column of the share off the line.
            order_discount: The column of money off the whole receipt.
            store: The store's column.
            till: The till's column, where each till counts by itself.
            customer: The column of the customer's id.
            keep: Other columns to store with each receipt.
            level: Columns that give categories of the item.
            orders: A source with each receipt's date, store and customer.
            layout: What a row is: a receipt line, a basket, or 0/1 flags.
            date_format: dmy, mdy, ymd, or a pattern such as %d/%m/%Y.
            decimal: The decimal mark, if 1,234 leaves a doubt.
            currency: The one currency whose money is stored.
            unknown_customer: Ids that stand for no customer, or "" for none.
            skip_status: Statuses whose lines are no sales.
            encoding: The text's encoding, if it is not detected.
            sheet: The sheet of a workbook.
            query: The query to run, if the source is a database URL.
            on_conflict: What to do with a receipt that is stored with other contents.
            skip_bad_rows: Record malformed rows and go on.
            dry_run: Give the mapping and the first receipts, and store nothing.
        """
        options = picked_from(locals(), LoadOptions)
        from basketsql.loading import loader
        from basketsql.loading.summary import LoadReport

        with self._file.write(create=True) as session:
            report = LoadReport(
                loader.load(session, list(sources), options, dry_run, self._file.path)
            )
            session.is_discarded = dry_run or all(summary.is_repeat for summary in report)
        return report

    def catalog(
        self,
        source: AnySource,
        *,
        item: str | None = None,
        name: str | Sequence[str] | None = None,
        cost: str | None = None,
        level: str | Sequence[str] = (),
        decimal: DecimalMark | None = None,
        encoding: str | None = None,
        sheet: str | None = None,
        query: str | None = None,
    ) -> "CatalogSummary":
        """Add names, hierarchy levels and unit costs to items.

        Args:
            source: A product list, in any form that `load` reads.
            item: The column of the item's code, as on the receipts.
            name: The column of the item's name, or several to join.
            cost: The column of one unit's cost.
            level: Columns that give categories of the item.
            decimal: The decimal mark, if 1,234 leaves a doubt.
            encoding: The text's encoding, if it is not detected.
            sheet: The sheet of a workbook.
            query: The query to run, if the source is a database URL.
        """
        from basketsql.loading.catalog import load_catalog

        options = LoadOptions(decimal=decimal, encoding=encoding, sheet=sheet, query=query)
        given = {"item": item, "name": name, "cost": cost, "level": level or None}
        columns = {role: None if text is None else as_list(text) for role, text in given.items()}
        with self._file.write(create=True) as session:
            return load_catalog(session, source, columns, options)

    def customers(
        self,
        source: AnySource,
        *,
        customer: str | None = None,
        keep: str | Sequence[str] = (),
        encoding: str | None = None,
        sheet: str | None = None,
        query: str | None = None,
    ) -> "CustomersSummary":
        """Store customers' attributes, such as an age band, for `by` and `where`.

        Args:
            source: A list of customers, in any form that `load` reads.
            customer: The column of the customer's id, as on the receipts.
            keep: Columns to store although they may say who a customer is.
            encoding: The text's encoding, if it is not detected.
            sheet: The sheet of a workbook.
            query: The query to run, if the source is a database URL.
        """
        from basketsql.loading.customers import load_customers

        options = LoadOptions(encoding=encoding, sheet=sheet, query=query)
        with self._file.write(create=True) as session:
            return load_customers(session, source, customer, as_list(keep), options)

    def loads(self) -> DuckDBPyRelation:
        """List the loads."""
        return relation_of(
            self._file,
            lambda _: (
                "select * exclude (content_hash, header_hash, mapping) from loads order by load_id"
            ),
        )

    def unload(self, load_id: int) -> int:
        """Take one load back, and return how many receipts went with it.

        Args:
            load_id: The load's id, as `loads` lists it.
        """
        from basketsql.loading import loader

        with self._file.write(erase=True) as session:
            return loader.unload(session, load_id)
