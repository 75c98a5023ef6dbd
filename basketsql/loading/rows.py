"""Copies a table's mapped columns into a work table."""

from basketsql.loading import cells, lists
from basketsql.loading.headers import TOTAL_ROW
from basketsql.loading.mapping import RECEIPT_ROLES, Mapping
from basketsql.loading.table import Table
from basketsql.storage.session import Session


def marks_totals(table: Table, mapping: Mapping) -> bool:
    """Elsewhere a total row shows by its receipt number. Spreadsheets add it, and use no spaces."""
    return not mapping.receipt and table.delimiter != " "


def stage_rows(
    session: Session,
    name: str,
    table: Table,
    mapping: Mapping,
    skip_bad_rows: bool,
    keep_prefix: str = "keep",
) -> int:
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
        "false_cells": cells.FALSE_CELLS,
        "ragged_from": mapping.ragged_from,
        "list_cell": None if listed is None else cell(listed),
        "list_separator": None if listed is None else lists.separator(table.values(listed)),
        "marks_totals": marks_totals(table, mapping),
        "total_row": TOTAL_ROW,
    }
    # A row's place in the work table is what ties it to its line in the file.
    with session.settings(preserve_insertion_order=True):
        return table.stage(
            lambda rows: session.create(name, "loading/source_table", source=rows, **values),
            ragged=mapping.ragged_from is not None,
            skip_bad_rows=skip_bad_rows,
        )
