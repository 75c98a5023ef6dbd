"""Turns a mapped source into work tables: its receipts, and one summed line per item of each."""

import logging
from dataclasses import dataclass
from typing import Any

import duckdb

from basketsql.errors import BasketError
from basketsql.loading import cells, dates, labels, numbers
from basketsql.loading.headers import TOTAL_ROW
from basketsql.loading.mapping import FIGURE_ROLES, NUMBER_ROLES, RECEIPT_ROLES, Mapping
from basketsql.loading.options import LoadOptions
from basketsql.loading.sources import Source
from basketsql.loading.table import Table
from basketsql.storage.session import Session, id_batches
from basketsql.storage.templates import render
from basketsql.text import counted

log = logging.getLogger(__name__)

# Grouping this many lines at a time keeps the hash table in the processor's cache.
LINES_PER_BATCH = 600_000


@dataclass
class Orders:
    """A file that holds what belongs to whole receipts."""

    table: Table
    mapping: Mapping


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

    def read(self, orders: Orders | None) -> None:
        """Everything that needs no stored table, and so can still be refused or put off freely."""
        session, mapping = self.session, self.mapping
        self.row_count = _stage_rows(session, "source_table", self.table, mapping, self.options)
        order_columns = self._stage_orders(orders) if orders else []
        self._describe_shape(order_columns)
        prefix = None if mapping.receipt else f"{self.source.content_hash[:12]}:"
        session.define(
            "source_rows", "loading/source_rows", basket_prefix=prefix, order_columns=order_columns
        )
        session.define(
            "source_lines",
            "loading/source_lines",
            **self.shape,
            **_matrix_values(self.table, mapping),
        )
        self._read_receipt_cells(order_columns)
        if self.shape["figure_columns"]:
            self._read_figures()
        session.create("spellings", "loading/spellings", lines="source_lines", **self.shape)

    def sum_lines(self, load_id: int, last_id: int) -> None:
        """Make `staged_receipts` and `net_lines`."""
        session, shape = self.session, self.shape
        receipt_count = session.create(
            "staged_receipts", "loading/staged_receipts", last_id=last_id, **shape
        )
        shape["has_spellings"] = labels.register(session, load_id, shape["item_columns"])
        session.define("judged_lines", "loading/judged_lines", join="left join", **shape)
        self.good_count = session.create("good_lines", "loading/good_lines", **shape)
        batches = id_batches(
            last_id + 1, last_id + receipt_count, self.good_count // LINES_PER_BATCH
        )
        try:
            for batch in batches:
                store = session.create if batch == batches[0] else session.append
                store("summed_lines", "loading/purchases", lines="good_lines", batch=batch, **shape)
        except duckdb.ConversionException as error:
            raise BasketError(
                "An item's quantities or amounts on one receipt add up to a trillion or more."
            ) from error
        session.drop("good_lines")
        session.define("net_lines", "loading/net_lines", **shape)
        is_lines = self.mapping.layout == "lines"
        self.mention_count = (
            self.row_count
            if is_lines
            else session.value("select sum(greatest(len(basket), 1)) from source_table")
        )

    def _describe_shape(self, order_columns: list[str]) -> None:
        mapping = self.mapping
        item_columns = [role for role in ("code", "name") if role in mapping.roles] or ["name"]
        columns = ["receipt", *mapping.roles, *order_columns, *item_columns]
        columns += ["quantity"] if mapping.layout == "matrix" else []
        time_columns = [role for role in ("date", "time") if role in columns and "date" in columns]
        figure_columns = [role for role in FIGURE_ROLES if role in columns]
        self.shape = {
            "layout": mapping.layout,
            "columns": columns,
            "item_columns": item_columns,
            "item_role": item_columns[0],
            "time_columns": time_columns,
            "figure_columns": figure_columns,
            "has_figures": bool(figure_columns),
            "has_numbers": bool(mapping.receipt),
            "keep_columns": list(self.keep),
            "key_columns": (
                ["receipt"] + ["store_key"] * ("store" in columns) + ["day"] * bool(time_columns)
            ),
            "receipt_header": " / ".join(self.table.header[at] for at in mapping.receipt),
            "verdict": render("loading/cancellation", columns=columns),
            "total_row": TOTAL_ROW,
        }

    def _stage_orders(self, orders: Orders) -> list[str]:
        session = self.session
        if not self.mapping.receipt:
            raise BasketError("--orders needs a receipt number to join on; add --receipt COLUMN.")
        _stage_rows(
            session, "order_rows", orders.table, orders.mapping, self.options, keep_prefix="order"
        )
        session.create_as("orders", "select distinct * from order_rows where receipt is not null")
        repeated = session.value(
            "select min(receipt) from (select receipt from orders group by 1 having count(*) > 1)"
        )
        if repeated is not None:
            raise BasketError(
                f"The orders file has rows that disagree about receipt {repeated!r}; leave one row"
                " for each receipt."
            )
        unmatched = session.value(
            "select count(distinct receipt) from source_table anti join orders using (receipt)"
        )
        if unmatched:
            log.warning(
                "The orders file lacks %s; they are loaded without its columns.",
                counted(unmatched, "receipt"),
            )
        keep = {f"order_{at}": orders.table.header[at] for at in orders.mapping.keep}
        self.keep |= keep
        return [role for role in orders.mapping.roles if role not in self.mapping.roles] + list(
            keep
        )

    def _read_receipt_cells(self, order_columns: list[str]) -> None:
        """Fill in the cells that continuation rows leave blank, and read the dates."""
        session, shape, roles = self.session, self.shape, self.mapping.roles
        own = [role for role in ("date", "store") if role in roles]
        has_blanks = dict.fromkeys(["receipt", *own], False)
        if self.mapping.receipt and self.mapping.layout == "lines":
            checks = ", ".join(f"count({column}) < count(*)" for column in has_blanks)
            has_blanks = dict(
                zip(
                    has_blanks,
                    session.execute(f"select {checks} from source_table")[0],
                    strict=True,
                )
            )
        if has_blanks["receipt"]:
            session.run("loading/fill_numbers", **shape | {"key_columns": ["receipt", *own]})
        if has_blanks.get("date"):
            filled = [role for role in shape["time_columns"] if role in roles]
            other = "store" if "store" in roles else None
            session.run(
                "loading/fill_blanks", column="date", filled_columns=filled, other=other, **shape
            )
        if shape["time_columns"]:
            has_time = "time" in shape["time_columns"]
            self.mapping.date_format = dates.stage_timestamps(
                session, "source_rows", has_time, self.options.date_format, self.mapping.date_format
            )
        if has_blanks.get("store"):
            other = "day" if shape["time_columns"] else None
            session.run(
                "loading/fill_blanks",
                column="store",
                filled_columns=["store"],
                other=other,
                **shape,
            )

    def _read_figures(self) -> None:
        session, shape, mapping = self.session, self.shape, self.mapping
        session.create_as(
            "written_figures",
            f"select distinct {', '.join(shape['figure_columns'])} from source_lines",
        )
        headers = {
            role: self.table.header[mapping.roles[role]] if role in mapping.roles else "a cell"
            for role in NUMBER_ROLES
            if role in shape["figure_columns"]
        }
        if headers:
            mapping.decimal = numbers.stage_numbers(
                session,
                "written_figures",
                headers,
                self.table.delimiter,
                self.options.decimal,
                mapping.decimal,
            )
        self._refuse_doubtful_discounts(headers)
        is_rate_percent = "discount_rate" in headers and bool(
            session.value(
                "select bool_or(value > 1 or contains(text, '%')) from numbers where role ="
                " 'discount_rate'"
            )
            or any(word in headers["discount_rate"].lower() for word in ("%", "percent", "pct"))
        )
        session.create(
            "figures",
            "loading/figures",
            number_roles=list(headers),
            headers=headers,
            is_rate_percent=is_rate_percent,
            is_amount_gross="amount" in mapping.chosen
            and not {"discount", "discount_rate"}.isdisjoint(mapping.chosen),
            **shape,
        )

    def _refuse_doubtful_discounts(self, headers: dict[str, str]) -> None:
        """A column called just Discount holds rates in some exports, and money in others."""
        header = headers.get("discount", "")
        is_used = "amount" not in headers and headers.keys() & {"price", "gross"}
        if (
            not is_used
            or header.lower() not in ("discount", "discounts")
            or "discount" in self.mapping.chosen
        ):
            return
        if self.session.value(render("loading/discounts_look_like_rates")):
            raise BasketError(
                f"Every value of {header!r} is below 1, so it could be money or a rate. "
                f"Add --discount {header} or --discount-rate {header}."
            )


def _stage_rows(
    session: Session,
    name: str,
    table: Table,
    mapping: Mapping,
    options: LoadOptions,
    keep_prefix: str = "keep",
) -> int:
    roles = {role: f"c{at}" for role, at in mapping.roles.items()}
    list_cell = (
        roles.pop(mapping.item_role) if mapping.layout == "baskets" and mapping.item_role else None
    )
    trimmed = {role: cell for role, cell in roles.items() if role in RECEIPT_ROLES}
    values = {
        "receipt_cells": [f"c{at}" for at in mapping.receipt],
        "trimmed_cells": trimmed | {f"{keep_prefix}_{at}": f"c{at}" for at in mapping.keep},
        "plain_cells": (
            {role: cell for role, cell in roles.items() if role not in trimmed}
            | {f"level_{at}": f"c{at}" for at in mapping.levels}
        ),
        "item_cells": [f"c{at}" for at in mapping.item_columns],
        "ragged_from": mapping.ragged_from,
        "list_cell": list_cell,
        "list_separator": (
            list_cell and _list_separator(cells.values_at(table.sample, int(list_cell[1:])))
        ),
        **_matrix_values(table, mapping),
    }
    # A row's place in the work table is what ties it to its line in the file.
    with session.settings(preserve_insertion_order=True):
        return table.stage(
            lambda rows: session.create(name, "loading/source_table", source=rows, **values),
            ragged=mapping.ragged_from is not None,
            skip_bad_rows=options.skip_bad_rows,
        )


def _matrix_values(table: Table, mapping: Mapping) -> dict[str, list[str]]:
    names = [table.header[at] for at in mapping.item_columns if mapping.layout == "matrix"]
    return {"matrix_names": names, "true_cells": cells.TRUE_CELLS, "false_cells": cells.FALSE_CELLS}


def _list_separator(values: list[str]) -> str:
    """Commas also stand inside names, so any rarer mark that is used much goes first."""
    uses = {mark: sum(mark in value for value in values) for mark in "|;\n,"}
    if not any(uses.values()) and cells.mostly(
        lambda value: value.replace(" ", "").isdecimal(), values
    ):
        return " "
    return next((mark for mark, count in uses.items() if count and count >= uses[","] / 2), ",")
