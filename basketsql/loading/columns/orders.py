"""Maps a file of its own that holds what belongs to whole receipts: dates, stores and customers."""

from dataclasses import replace
from typing import Any

from basketsql.errors import BasketError
from basketsql.loading import headers
from basketsql.loading.columns.header_mapping import mapping_from_header
from basketsql.loading.columns.mapping import Mapping, header_hash
from basketsql.loading.columns.overrides import with_options
from basketsql.loading.options import LoadOptions
from basketsql.loading.sources.table import Table
from basketsql.text import as_list


def split_options(
    options: LoadOptions, lines: Table, orders: Table
) -> tuple[LoadOptions, LoadOptions]:
    """The options for the lines, and those that name columns of the orders."""

    def is_own(column: str) -> bool:
        is_in_lines = headers.position_of(column, lines.header) is not None
        return not is_in_lines and headers.position_of(column, orders.header) is not None

    own: dict[str, Any] = {
        role: column
        for role in ("date", "time", "store", "till", "customer")
        if (column := getattr(options, role)) == "" or (column and is_own(column))
    }
    rest: dict[str, Any] = dict.fromkeys(own, "")
    keep = as_list(options.keep)
    return (
        replace(options, keep=[column for column in keep if not is_own(column)], **rest),
        LoadOptions(keep=list(filter(is_own, keep)), **own),
    )


def with_orders(mapping: Mapping, lines: Table, orders: Table, options: LoadOptions) -> Mapping:
    """The orders' own mapping starts from any that an earlier load had for their header."""
    if not mapping.receipt:
        raise BasketError("--orders needs a receipt number to join on; add --receipt COLUMN.")
    own_hash = header_hash(orders)
    earlier = mapping.orders if own_hash and own_hash == mapping.orders_header_hash else None
    found = earlier or _found(orders, [lines.header[at] for at in mapping.receipt])
    own = with_options(found, orders.header, options)
    return replace(mapping, orders=own, orders_header_hash=own_hash)


def _found(orders: Table, receipt_headers: list[str]) -> Mapping:
    """The receipt columns are best named like the lines'."""
    found = mapping_from_header(orders)
    for positions in (
        [headers.position_of(text, orders.header) for text in receipt_headers],
        found.receipt,
        [headers.position_of("id", orders.header)],
    ):
        receipt = [at for at in positions if at is not None]
        if len(receipt) == len(receipt_headers):
            status = found.roles.get("order_status", found.roles.get("line_status"))
            own = Mapping(receipt=receipt, roles=found.receipt_roles)
            return own.with_roles(order_status=status)
    raise BasketError(
        f"No column matches the lines' receipt number; call it {' and '.join(receipt_headers)} "
        f"here too. {headers.list_columns(orders.header)}"
    )
