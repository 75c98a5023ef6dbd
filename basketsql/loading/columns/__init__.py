"""The second stage: what each column means, by the options, an earlier load, or the source."""

import re

from basketsql.errors import BasketError
from basketsql.loading import cells, headers
from basketsql.loading.columns import layouts
from basketsql.loading.columns.header_mapping import mapping_from_header
from basketsql.loading.columns.headerless import mapping_from_values
from basketsql.loading.columns.mapping import Mapping
from basketsql.loading.columns.overrides import with_options
from basketsql.loading.options import LoadOptions
from basketsql.loading.sources.table import Table
from basketsql.text import shell_word


def detect(table: Table, options: LoadOptions, earlier: Mapping | None) -> Mapping:
    if earlier and options.layout in (None, earlier.layout):
        mapping = with_options(earlier, table.header, options)
    elif table.has_names:
        mapping = with_options(mapping_from_header(table), table.header, options)
        mapping = layouts.with_layout(table, mapping, options)
    else:
        mapping = with_options(mapping_from_values(table, options), table.header, options)
    if mapping.layout == "lines" or mapping.receipt:
        _require_one_receipt(table, mapping)
    if mapping.layout == "lines" and not mapping.item_role:
        mapping = mapping.with_roles(name=_lone_item_column(table, mapping))
    if mapping.layout != "lines" and not mapping.has_items:
        raise _no_item_error(table)
    _refuse_nested_lines(table, mapping)
    return mapping


def _require_one_receipt(table: Table, mapping: Mapping) -> None:
    offers = [f"--receipt {shell_word(table.header[at])}" for at in mapping.receipt]
    if len(offers) == 1 or "receipt" in mapping.chosen:
        return
    if offers:
        problem = f"Several columns could be the receipt number. Add {' or '.join(offers)}."
    elif "customer" in mapping.roles:
        customer = shell_word(table.header[mapping.roles["customer"]])
        span = "on one day" if "date" in mapping.roles else "in all"
        problem = (
            "No column holds a receipt number. To count what one customer bought "
            f"{span} as one receipt, add --receipt {customer}."
        )
    else:
        problem = "Cannot tell which column holds the receipt number. Add --receipt COLUMN."
    raise BasketError(f"{problem} {headers.list_columns(table.header)}")


def _lone_item_column(table: Table, mapping: Mapping) -> int:
    candidates = [
        at
        for at in layouts.unassigned(table, mapping)
        if not headers.is_kind(table.header[at], "personal")
        and headers.role_of(table.header[at]) is None
        and cells.mostly(_could_be_item, table.values(at))
    ]
    if len(candidates) != 1:
        raise _no_item_error(table)
    return candidates[0]


def _could_be_item(cell: str) -> bool:
    is_figure = cells.is_number(cell) and not cell.isdecimal()
    is_email = re.search(r"\S@\S", cell)
    return not (is_figure or is_email or cells.is_date(cell) or cells.is_clock(cell))


def _no_item_error(table: Table) -> BasketError:
    return BasketError(
        "Cannot tell which column holds the item. Add --item COLUMN, or --layout baskets or "
        f"matrix if a row is a whole receipt. {headers.list_columns(table.header)}"
    )


def _refuse_nested_lines(table: Table, mapping: Mapping) -> None:
    if not mapping.item_role:
        return
    column = mapping.roles[mapping.item_role]
    if any(re.match(r"""\[?\s*\{\s*["'][^"']*["']\s*:""", cell) for cell in table.values(column)):
        raise BasketError(
            f"{table.header[column]!r} holds nested records, not items. "
            "Export one receipt line a row, or lists of plain names or codes."
        )
