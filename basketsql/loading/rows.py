"""Copies a table's mapped columns into a work table."""

import re

import duckdb

from basketsql.loading import cells, lists
from basketsql.loading.headers import TOTAL_ROW
from basketsql.loading.mapping import RECEIPT_ROLES, Mapping
from basketsql.loading.table import Table
from basketsql.storage.session import Session

PLAIN_NUMBER = re.compile(r"0?|[1-9][0-9]{0,17}")


def marks_totals(table: Table, mapping: Mapping) -> bool:
    """Elsewhere a total row shows by its receipt number. Spreadsheets add it, and use no spaces."""
    return not mapping.receipt and table.delimiter != " "


def number_cells(table: Table, mapping: Mapping) -> dict[str, str]:
    """The id columns whose sample holds only whole numbers, written in the one plain way."""
    if mapping.layout != "lines" or mapping.ragged_from is not None:
        return {}
    ids = {role: at for role, at in mapping.roles.items() if role in ("code", "name")}
    if len(mapping.receipt) == 1:
        ids["receipt"] = mapping.receipt[0]
    return {
        role: f"c{at}"
        for role, at in ids.items()
        if all(PLAIN_NUMBER.fullmatch(cell) for (cell,) in table.cells_at([at]))
    }


def stage_rows(
    session: Session,
    name: str,
    table: Table,
    mapping: Mapping,
    skip_bad_rows: bool,
    numbers: dict[str, str],
    keep_prefix: str = "keep",
) -> tuple[int, list[str]]:
    """Returns the count of rows, and the columns that hold numbers: all of `numbers`, or none."""

    def cell(at: int) -> str:
        return f"c{at}" if mapping.ragged_from is None else f"cells[{at + 1}]"

    listed = mapping.list_column
    roles = {role: cell(at) for role, at in mapping.roles.items() if at != listed}
    trimmed = {role: text for role, text in roles.items() if role in RECEIPT_ROLES}
    plain = {role: text for role, text in roles.items() if role not in trimmed}
    values = {
        "receipt_cells": [cell(at) for at in mapping.receipt],
        "trimmed_cells": trimmed | {f"{keep_prefix}_{at}": cell(at) for at in mapping.keep},
        "plain_cells": plain | {f"level_{at}": cell(at) for at in mapping.levels},
        "layout": mapping.layout,
        "item_cells": [cell(at) for at in mapping.item_columns],
        "quantity_cells": ["null" if at is None else cell(at) for at in mapping.quantity_columns],
        "false_cells": cells.FALSE_CELLS,
        "ragged_from": mapping.ragged_from,
        "list_cell": None if listed is None else cell(listed),
        "list_separator": None if listed is None else lists.separator(table.values(listed)),
        "marks_totals": marks_totals(table, mapping),
        "total_row": TOTAL_ROW,
    }

    def create(rows: str) -> int:
        nonlocal numbers
        template = "loading/source_table"
        try:
            return session.create(name, template, source=rows, number_cells=numbers, **values)
        except duckdb.ConversionException:
            if not numbers:
                raise
            numbers = {}
            return create(rows)

    # A row's place in the work table is what ties it to its line in the file.
    with session.settings(preserve_insertion_order=True):
        count = table.stage(create, mapping.ragged_from is not None, skip_bad_rows)
    return count, list(numbers)
