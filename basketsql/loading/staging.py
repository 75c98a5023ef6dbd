"""Turns a mapped source into work tables: its receipts, and one summed line per item of each."""

from typing import Any

import duckdb

from basketsql.errors import BasketError
from basketsql.loading import cells, dates, labels, lists
from basketsql.loading.figures import stage_figures
from basketsql.loading.mapping import Mapping
from basketsql.loading.options import LoadOptions
from basketsql.loading.orders import OrdersFile
from basketsql.loading.rows import number_cells, stage_rows
from basketsql.loading.shape import shape_of
from basketsql.loading.sources import Source
from basketsql.storage.session import Session, id_batches
from basketsql.storage.templates import render

# Grouping this many lines at a time keeps the hash table in the processor's cache.
LINES_PER_BATCH = 600_000


class Staging:
    """The steps of one source. `shape` tells the templates which columns there are."""

    def __init__(
        self, session: Session, source: Source, mapping: Mapping, options: LoadOptions
    ) -> None:
        self.session = session
        self.source = source
        self.table = source.table
        self.mapping = mapping
        self.options = options
        self.keep = {f"keep_{at}": self.table.header[at] for at in mapping.keep}
        self.levels = {f"level_{at}": self.table.header[at] for at in mapping.levels}
        self.shape: dict[str, Any] = {}
        self.row_count = 0
        self.mention_count = 0
        self.good_count = 0

    def read(self, orders: OrdersFile | None) -> None:
        """Everything that needs no stored table, and so can still be refused or put off freely."""
        session, table, mapping = self.session, self.table, self.mapping
        skip_bad_rows = self.options.skip_bad_rows
        self.row_count, number_columns = stage_rows(
            session, "source_table", table, mapping, skip_bad_rows, number_cells(table, mapping)
        )
        order_columns = []
        if orders and mapping.orders:
            keep = orders.stage(mapping.orders)
            self.keep |= keep
            order_columns = [role for role in mapping.orders.roles if role not in mapping.roles]
            order_columns += keep
        self.shape = shape_of(self.source, mapping, order_columns, number_columns) | {
            "keep_columns": list(self.keep),
            "skips_whole_baskets": skip_bad_rows and mapping.layout != "lines",
        }
        self._define_lines(order_columns)
        self._read_receipt_cells()
        if figure_columns := self.shape["figure_columns"]:
            stage_figures(session, table, mapping, figure_columns, self.options.decimal)
        session.create("spellings", "loading/spellings", **self.shape)
        if len(self.shape["item_columns"]) > 1:
            labels.warn_of_placeholder_code(session)

    def sum_lines(self, load_id: int, last_id: int) -> None:
        """Make `staged_receipts` and `net_lines`."""
        session, shape = self.session, self.shape
        receipt_count = session.create(
            "staged_receipts", "loading/staged_receipts", last_id=last_id, **shape
        )
        shape["has_spellings"] = labels.register(session, load_id, shape)
        session.define("judged_lines", "loading/judged_lines", join="left join", **shape)
        is_lines = self.mapping.layout == "lines"
        self.mention_count = (
            self.row_count
            if is_lines
            else session.value("select sum(greatest(len(basket), 1)) from source_table")
        )
        batches = id_batches(
            last_id + 1, last_id + receipt_count, self.mention_count // LINES_PER_BATCH
        )
        lines = f"({render('loading/good_lines', **shape)})"
        if len(batches) > 1:
            session.create_as("good_lines", lines)
            lines = "good_lines"
        try:
            for batch in batches:
                store = session.create if batch == batches[0] else session.append
                store("summed_lines", "loading/purchases", lines=lines, batch=batch, **shape)
        except duckdb.ConversionException as error:
            raise BasketError(
                "An item's quantities or amounts on one receipt add up to a trillion or more."
            ) from error
        session.drop("good_lines")
        session.define("net_lines", "loading/net_lines", **shape)
        self.good_count = session.value("select coalesce(sum(line_count), 0) from summed_lines")

    def _define_lines(self, order_columns: list[str]) -> None:
        self.session.define(
            "source_rows", "loading/source_rows", order_columns=order_columns, **self.shape
        )
        self.session.define(
            "source_lines",
            "loading/source_lines",
            matrix_names=[self.table.header[at] for at in self.mapping.item_columns],
            true_cells=cells.TRUE_CELLS,
            has_quantity_columns=bool(self.mapping.quantity_columns),
            count_prefix=lists.COUNT_PREFIX,
            **self.shape,
        )

    def _read_receipt_cells(self) -> None:
        """Fill in the cells that continuation rows leave blank, and read the dates."""
        session, mapping = self.session, self.mapping
        time_columns = self.shape["time_columns"]
        key_cells = ["receipt", *(role for role in ("date", "store") if role in mapping.roles)]
        blanks = self._columns_with_blanks(key_cells)
        if "receipt" in blanks:
            session.run("loading/fill_numbers", key_cells=key_cells, **self.shape)
        if "date" in blanks:
            own_times = [role for role in time_columns if role in mapping.roles]
            self._fill_blanks(own_times, agreeing_on="store" if "store" in key_cells else None)
        if time_columns:
            has_time = "time" in time_columns
            dates.stage_timestamps(session, mapping, has_time, self.options.date_format)
        if "store" in blanks:
            self._fill_blanks(["store"], agreeing_on="day" if time_columns else None)

    def _columns_with_blanks(self, columns: list[str]) -> list[str]:
        if self.mapping.layout != "lines":
            return []
        checks = ", ".join(f"count({column}) < count(*)" for column in columns)
        [found] = self.session.execute(f"select {checks} from source_table")
        return [column for column, has_blanks in zip(columns, found, strict=True) if has_blanks]

    def _fill_blanks(self, columns: list[str], agreeing_on: str | None) -> None:
        self.session.run(
            "loading/fill_blanks", filled_columns=columns, other=agreeing_on, **self.shape
        )
