"""The library's methods that make runs."""

from collections.abc import Callable
from inspect import signature
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec

from basketsql.arguments import Day, Texts, picked_from
from basketsql.database.refreshing import Refreshing
from basketsql.errors import OptionError
from basketsql.loading.options import AnySource, DecimalMark, Layout, LoadOptions, OnConflict
from basketsql.run import Run
from basketsql.runs.options import DEFAULT_MAX_ITEMSETS, MineOptions
from basketsql.runs.record import find_run
from basketsql.thresholds import Number
from basketsql.workflows.mine import load_and_mine

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

Parameters = ParamSpec("Parameters")


def _by_segment(
    mine: Callable[Concatenate["Mining", Parameters], Run],
) -> Callable[Concatenate["Mining", str, Parameters], list[Run]]:
    """Gives `mine_by` the parameters of `mine`, so that they are written once."""
    plain = signature(mine)

    def mine_by(self: "Mining", by: str, *sources: Any, **options: Any) -> list[Run]:
        """As `mine`, with one run for each segment.

        Args:
            by: "store", "year", "month", "weekday", "daypart", "hour", a kept column, or an
                attribute of customers.
        """
        arguments = plain.bind(self, *sources, **options)
        arguments.apply_defaults()
        return self._mine(arguments.arguments | {"by": by})

    own = list(signature(mine_by).parameters.values())[:2]
    shown = plain.replace(
        parameters=own + list(plain.parameters.values())[1:], return_annotation=list[Run]
    )
    mine_by.__signature__ = shown  # type: ignore[attr-defined]
    return mine_by  # type: ignore[return-value]


class Mining(Refreshing):
    def mine(
        self,
        *sources: AnySource,
        min_support: Number | None = None,
        min_confidence: Number | None = None,
        top: int | None = None,
        max_size: int | None = None,
        max_consequent: int = 1,
        max_itemsets: int = DEFAULT_MAX_ITEMSETS,
        name: str | None = None,
        with_items: Texts = (),
        exclude: Texts = (),
        level: str | None = None,
        within: str | None = None,
        since: Day | None = None,
        until: Day | None = None,
        last: str | int | None = None,
        store: Texts = (),
        where: str | None = None,
        max_basket_size: int | None = None,
        spark: "str | SparkSession | None" = None,
        table: str | None = None,
        show_sql: bool | Callable[[str], None] = False,
        receipt: Texts = (),
        item: str | None = None,
        name_column: str | None = None,
        date: str | None = None,
        time: str | None = None,
        quantity: str | None = None,
        price: str | None = None,
        amount: str | None = None,
        discount: str | None = None,
        discount_rate: str | None = None,
        order_discount: str | None = None,
        currency: str | None = None,
        till: str | None = None,
        store_column: str | None = None,
        customer: str | None = None,
        unknown_customer: Texts = (),
        skip_status: Texts = (),
        keep: Texts = (),
        level_column: Texts = (),
        orders: AnySource | None = None,
        layout: Layout | None = None,
        date_format: str | None = None,
        decimal: DecimalMark | None = None,
        encoding: str | None = None,
        sheet: str | None = None,
        query: str | None = None,
        on_conflict: OnConflict = "stop",
        skip_bad_rows: bool = False,
    ) -> Run:
        """Load the sources if any are given, mine, and store the run.

        Args:
            sources: What `load` takes. With any, only their receipts are mined.
            min_support: Receipts (100), a fraction (0.01) or "1%"; by default picked from the data.
            min_confidence: Least confidence of a rule; by default 0.1, or 0.01 where nine receipts
                in ten hold one item.
            top: Find this many most frequent itemsets of two or more items, and any ties.
            max_size: Most items in an itemset.
            max_consequent: Most items after a rule's arrow.
            max_itemsets: Refuse to find more than this.
            name: A name for the run, by which `refresh` brings it up to date.
            with_items: Mine only itemsets that hold these items or categories.
            exclude: Items or categories to drop, keeping their receipts; * and ? match.
            level: Mine the categories of this level, not products.
            within: Mine the products of one category, "LEVEL=VALUE", beside the others as wholes.
            since: The first day to count.
            until: The last day to count.
            last: Count only this many days, such as "28d", up to the last loaded one.
            store: Count only these stores.
            where: An SQL condition on the receipts' columns and their customers' attributes.
            max_basket_size: Leave out receipts with more items than this.
            spark: Mine on Spark: a URL or a session.
            table: A Spark table or Parquet path that holds the receipt lines.
            show_sql: Print each statement, or call this function with it.
            receipt: As for `load`.
            item: As for `load`.
            name_column: As `name` of `load`.
            date: As for `load`.
            time: As for `load`.
            quantity: As for `load`.
            price: As for `load`.
            amount: As for `load`.
            discount: As for `load`.
            discount_rate: As for `load`.
            order_discount: As for `load`.
            currency: As for `load`.
            till: As for `load`.
            store_column: As `store` of `load`.
            customer: As for `load`.
            unknown_customer: As for `load`.
            skip_status: As for `load`.
            keep: As for `load`.
            level_column: As `level` of `load`.
            orders: As for `load`.
            layout: As for `load`.
            date_format: As for `load`.
            decimal: As for `load`.
            encoding: As for `load`.
            sheet: As for `load`.
            query: As for `load`.
            on_conflict: As for `load`.
            skip_bad_rows: As for `load`.
        """
        return self._mine(locals())[0]

    mine_by = _by_segment(mine)

    def _mine(self, given: dict[str, Any]) -> list[Run]:
        options = MineOptions.from_arguments(given)
        # Where loading and mining use one word, the loader's option ends in _column.
        columns = {name: given[f"{name}_column"] for name in ("name", "store", "level")}
        load_options = picked_from(given | columns, LoadOptions)
        sources, spark, table = list(given["sources"]), given["spark"], given["table"]
        if table and spark is None:
            raise OptionError("--table names a Spark table; add --spark URL.")
        listener = print if given["show_sql"] is True else given["show_sql"] or None
        with self._file.write(create=bool(sources or table)) as session:
            run_ids = load_and_mine(
                session, self._file.path, sources, load_options, options, spark, table, listener
            )
            return [Run(self._file, find_run(session, run_id)) for run_id in run_ids]
