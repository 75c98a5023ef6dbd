"""What the loading templates need to know of a source, so that absent columns cost nothing."""

from typing import Any

from basketsql.loading import lists
from basketsql.loading.headers import TOTAL_ROW, role_of
from basketsql.loading.mapping import FIGURE_ROLES, Mapping
from basketsql.loading.rows import marks_totals
from basketsql.loading.sources import Source
from basketsql.loading.table import Table
from basketsql.storage.templates import render


def shape_of(
    source: Source, mapping: Mapping, order_columns: list[str], number_columns: list[str]
) -> dict[str, Any]:
    table = source.table
    item_columns = [role for role in ("code", "name") if role in mapping.roles] or ["name"]
    columns = ["receipt", *mapping.roles, *order_columns, *item_columns]
    if _implies_quantities(table, mapping):
        columns.append("quantity")
    time_columns = [role for role in ("date", "time") if role in columns and "date" in columns]
    figure_columns = [role for role in FIGURE_ROLES if role in columns]

    # The columns of `source_rows` by which lines meet their receipts and items.
    numbered = number_columns + ["receipt"] * (not mapping.receipt)
    keys = {role: role + "_number" * (role in numbered) for role in ("receipt", "code", "name")}
    places = ["store_key"] * ("store" in columns) + ["day"] * bool(time_columns)
    return {
        "layout": mapping.layout,
        "columns": columns,
        "item_columns": item_columns,
        "item_role": item_columns[0],
        "time_columns": time_columns,
        "figure_columns": figure_columns,
        "has_figures": bool(figure_columns),
        "number_columns": number_columns,
        "keys": keys,
        "receipt_keys": [keys["receipt"], *places],
        "item_keys": [keys[role] for role in item_columns],
        "has_numbers": bool(mapping.receipt),
        "receipt_prefix": None if mapping.receipt else f"{source.content_hash()[:12]}:",
        "receipt_header": " / ".join(table.header[at] for at in mapping.receipt),
        "verdict": render("loading/cancellation", columns=columns),
        "other_headers": _other_headers(table, mapping),
        "total_row": TOTAL_ROW,
        "marks_totals": marks_totals(table, mapping),
    }


def _implies_quantities(table: Table, mapping: Mapping) -> bool:
    """Whether a basket gives them with its items, rather than in one column."""
    listed = mapping.list_column
    has_counts = listed is not None and lists.has_counts(table.values(listed))
    return mapping.layout == "matrix" or bool(mapping.quantity_columns) or has_counts


def _other_headers(table: Table, mapping: Mapping) -> list[str]:
    """One of these as a receipt number shows joined files whose columns differ."""
    if mapping.layout != "lines" or not table.has_header:
        return []
    return [table.header[at] for at in mapping.roles.values() if role_of(table.header[at])]
