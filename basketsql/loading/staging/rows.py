"""Copies a table's mapped columns into a work table."""

import re
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import duckdb

from basketsql.errors import BasketError
from basketsql.loading import cells, lists
from basketsql.loading.columns.mapping import FIGURE_ROLES, RECEIPT_ROLES, Mapping
from basketsql.loading.headers import TOTAL_ROW
from basketsql.loading.sources import Source, errors_naming
from basketsql.loading.sources.table import Table
from basketsql.storage.session import Session, WorkTable
from basketsql.storage.templates import render
from basketsql.text import counted

MOST_COPIES = 100_000_000
PLAIN_INTEGER = re.compile(r"0?|[1-9][0-9]{0,17}")


@dataclass(frozen=True)
class Rows:
    """A column is named after its role, and is there only if the source has it.

    `receipt`, `code` and `name` are keys: integers if all are plain ones, which is faster to
    match, and else text. Whoever needs the text casts them.
    """

    table: WorkTable
    columns: list[str]
    # The header of each kept column.
    kept: dict[str, str]
    # Baskets without numbers are known by this, and their place.
    receipt_prefix: str
    marks_totals: bool
    # Relations of one row per row of the source, and per mention of an item.
    placed: str = ""
    mentions: str = ""

    def among(self, *roles: str) -> list[str]:
        return [role for role in roles if role in self.columns]

    @property
    def item_columns(self) -> list[str]:
        return self.among("code", "name")

    @property
    def time_columns(self) -> list[str]:
        return self.among("date", "time") if "date" in self.columns else []

    @property
    def figure_columns(self) -> list[str]:
        return self.among(*FIGURE_ROLES)

    @property
    def knows_discounts(self) -> bool:
        named = self.among("discount", "discount_rate", "order_discount", "total_discount")
        return bool(named or self.among("gross", "amount")[1:])

    @property
    def place_columns(self) -> list[str]:
        """With the number, these tell receipts apart. They are as written, not even trimmed."""
        return self.time_columns + self.among("store", "till")


def stage_rows(
    session: Session, source: Source, orders: Source | None, mapping: Mapping, skip_bad_rows: bool
) -> Rows:
    table = source.table
    copied = _copy(session, table, mapping, skip_bad_rows, _integer_cells(table, mapping), "keep")
    columns = [*mapping.roles, *([] if mapping.item_role else ["name"])]
    listed = mapping.list_column
    has_counts = listed is not None and lists.has_counts(table.values(listed))
    if mapping.layout == "matrix" or mapping.quantity_columns or has_counts:
        columns.append("quantity")
    kept = {f"keep_{at}": table.header[at] for at in mapping.keep}
    order_rows, order_columns = None, []
    if orders and mapping.orders:
        order_rows = _stage_orders(session, orders, mapping.orders, copied, skip_bad_rows)
        order_kept = {f"order_{at}": orders.table.header[at] for at in mapping.orders.keep}
        kept |= order_kept
        order_columns = [role for role in mapping.orders.roles if role not in mapping.roles]
        order_columns += order_kept

    prefix = "" if mapping.receipt else f"{source.content_hash[:12]}:"
    rows = Rows(copied, columns + order_columns, kept, prefix, _marks_totals(table, mapping))
    placed = view("source_rows", rows=rows, orders=order_rows, order_columns=order_columns)
    if mapping.layout == "lines":
        return replace(rows, placed=placed, mentions=placed)
    if mapping.copies is not None:
        placed = _with_copies(session, placed, table.header[mapping.copies])
    mentions = view(
        "source_lines",
        rows=rows,
        placed=placed,
        mapping=mapping,
        matrix_names=[table.header[at] for at in mapping.item_columns],
        true_cells=cells.TRUE_CELLS,
        count_prefix=has_counts and lists.COUNT_PREFIX,
    )
    return replace(rows, placed=placed, mentions=mentions)


def view(template: str, **values: Any) -> str:
    """A staging template's query, to stand where a table would."""
    return f"(\n{render(f'loading/staging/{template}', **values)}\n)"


def _marks_totals(table: Table, mapping: Mapping) -> bool:
    """Elsewhere a total row shows by its receipt number. Spreadsheets add it, and use no spaces."""
    return not mapping.receipt and table.delimiter != " "


def _with_copies(session: Session, placed: str, header: str) -> str:
    """A receipt for each time that a row's basket was bought. One bought never is empty."""
    times = "try_cast(coalesce(copies, '1') as double)"
    [(total, bad)] = session.execute(
        f"select sum({times}), min(copies) filter (where not coalesce({times} >= 0"
        f" and {times} % 1 = 0, false)) from {placed}"
    )
    if bad is not None:
        raise BasketError(f"{header} holds {bad!r}, which is no count of baskets; fix that cell.")
    if total > MOST_COPIES:
        raise BasketError(f"{header} adds up to more than the limit of {MOST_COPIES:,} baskets.")
    return session.make_as(
        "copied_rows",
        f"""select * exclude (copy) replace (
            row_number() over (order by row, copy) as receipt,
            case when {times} > 0 then basket else [] end as basket
        )
        from (select *, unnest(range(greatest({times}::bigint, 1))) as copy from {placed})""",
    ).name


def _stage_orders(
    session: Session, orders: Source, mapping: Mapping, lines: WorkTable, skip_bad_rows: bool
) -> WorkTable:
    """One row per receipt."""
    with errors_naming(orders.name):
        copied = _copy(session, orders.table, mapping, skip_bad_rows, {}, "order")
        rows = session.make_as("orders", f"select distinct * from {copied} where receipt not null")
        if repeated := session.value(
            f"select receipt from {rows} group by receipt having count(*) > 1 order by 1 limit 1"
        ):
            raise BasketError(
                f"Its rows disagree about receipt {repeated!r}; leave one row for each receipt."
            )
    if unmatched := session.value(
        f"select count(distinct lines.receipt) from {lines} as lines"
        f" anti join {rows} as orders on orders.receipt = cast(lines.receipt as varchar)"
    ):
        lacked = counted(unmatched, "receipt")
        message = f"The orders file lacks {lacked}; they are loaded without its columns."
        session.notify(message, is_warning=True)
    return rows


def _integer_cells(table: Table, mapping: Mapping) -> dict[str, str]:
    """The id columns whose sample holds only whole numbers, written in the one plain way."""
    if mapping.layout != "lines":
        return {}
    ids = {role: at for role, at in mapping.roles.items() if role in ("code", "name")}
    if len(mapping.receipt) == 1:
        ids["receipt"] = mapping.receipt[0]
    return {
        role: _cell(table, mapping, at, is_id=True)
        for role, at in ids.items()
        if all(PLAIN_INTEGER.fullmatch(cell) for (cell,) in table.cells_at([at]))
        or cells.have_points(table.values(at))
    }


def _cell(table: Table, mapping: Mapping, position: int | None, is_id: bool = False) -> str:
    if position is None:
        return "null"
    cell = f"c{position}" if mapping.ragged_from is None else f"cells[{position + 1}]"
    return id_cell(table, position, cell) if is_id else cell


def id_cell(table: Table, position: int, cell: str) -> str:
    """A column of 17850.0 holds whole numbers, of which one was missing in a data frame."""
    if cells.have_points(table.values(position)):
        return f"case when suffix({cell}, '.0') then {cell}[:-3] else {cell} end"
    return cell


def _copy(
    session: Session,
    table: Table,
    mapping: Mapping,
    skip_bad_rows: bool,
    integers: dict[str, str],
    keep_prefix: str,
) -> WorkTable:
    cell = partial(_cell, table, mapping)
    listed = mapping.list_column
    roles = {
        role: cell(at, role in ("code", "name"))
        for role, at in mapping.roles.items()
        if at != listed
    }
    # A receipt's place is trimmed later, once for all of its rows.
    untrimmed = () if keep_prefix == "order" else ("date", "time", "store", "till")
    trimmed = {r: text for r, text in roles.items() if r in RECEIPT_ROLES and r not in untrimmed}
    plain = {role: text for role, text in roles.items() if role not in trimmed}
    plain |= {} if mapping.copies is None else {"copies": cell(mapping.copies)}
    values = {
        "receipt_cells": [cell(at, True) for at in mapping.receipt],
        "trimmed_cells": trimmed | {f"{keep_prefix}_{at}": cell(at) for at in mapping.keep},
        "plain_cells": plain | {f"level_{at}": cell(at) for at in mapping.levels},
        "item_cells": [cell(at, mapping.layout == "baskets") for at in mapping.item_columns],
        "quantity_cells": list(map(cell, mapping.quantity_columns)),
        "false_cells": cells.FALSE_CELLS,
        "ragged_from": mapping.ragged_from,
        "list_cell": cell(listed),
        "list_separator": None if listed is None else lists.separator(table.values(listed)),
        "marks_totals": _marks_totals(table, mapping),
        "total_row": TOTAL_ROW,
    }
    template = "loading/staging/" + ("rows" if mapping.layout == "lines" else mapping.layout)

    def make(rows: str) -> WorkTable:
        try:
            return session.make("source_table", template, source=rows, integers=integers, **values)
        except duckdb.ConversionException:
            return session.make("source_table", template, source=rows, integers={}, **values)

    # A row's place in the work table is what ties it to its line in the file.
    with session.settings(preserve_insertion_order=True):
        return table.stage(make, mapping.ragged_from is not None, skip_bad_rows)
