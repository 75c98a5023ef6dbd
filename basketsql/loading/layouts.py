"""Tells from a header and a sample whether a row is a receipt line, a basket or a row of flags."""

import re
from dataclasses import replace

from basketsql.errors import BasketError
from basketsql.loading import cells, headers
from basketsql.loading.mapping import RECEIPT_ROLES, Mapping
from basketsql.loading.options import LoadOptions
from basketsql.loading.table import Table


def with_layout(table: Table, mapping: Mapping, options: LoadOptions) -> Mapping:
    layout = options.layout
    if layout == "lines" or (mapping.export and not layout):
        return mapping
    matrix = _as_matrix(table, mapping, forced=layout == "matrix")
    if matrix and layout != "baskets" and not options.item:
        return matrix
    return _as_baskets(table, mapping, forced=layout == "baskets") or mapping


def unassigned(table: Table, mapping: Mapping) -> list[int]:
    """Named columns that have no role. A nameless one is a data frame's index."""
    taken = {*mapping.receipt, *mapping.roles.values(), *mapping.keep, *mapping.levels}
    return [
        at
        for at, text in enumerate(table.header)
        if at not in taken and not re.fullmatch(r"|Unnamed: 0|__index_level_0__", text)
    ]


def _as_matrix(table: Table, mapping: Mapping, forced: bool) -> Mapping | None:
    sample = [row for row in table.sample[:200] if not re.search(headers.TOTAL_ROW, row[0])]

    def holds_flags(position: int) -> bool:
        values = cells.values_at(sample, position)
        blanks = len(sample) - len(values)
        is_sparse_count = all(value.isdecimal() for value in values) and (blanks or "0" in values)
        is_index = len(values) > 2 and len(set(values)) == len(sample)
        return cells.mostly(cells.is_flag, values + [""] * blanks) or bool(
            is_sparse_count and not is_index
        )

    if not forced and any(
        not holds_flags(mapping.roles[role]) for role in ("code", "name") if role in mapping.roles
    ):
        return None
    # Here a column called Date or Type is a product, if it holds flags.
    roles = {
        r: at
        for r, at in mapping.roles.items()
        if r in RECEIPT_ROLES and (r == "store" or not holds_flags(at))
    }
    matrix = replace(mapping, layout="matrix", roles=roles)
    others = unassigned(table, matrix)
    ids = [
        at for at in others if not holds_flags(at) or headers.header_key(table.header[at]) == "id"
    ]
    matrix.item_columns = [at for at in others if at not in ids[:1] or (forced and at > 0)]
    is_plain_lines = mapping.item_role and mapping.receipt
    return (
        matrix
        if forced or (len(matrix.item_columns) > 1 and ids in ([], [0]) and not is_plain_lines)
        else None
    )


def _as_baskets(table: Table, mapping: Mapping, forced: bool) -> Mapping | None:
    header = table.header
    receipt_roles = {role: at for role, at in mapping.roles.items() if role in RECEIPT_ROLES}
    baskets = replace(mapping, layout="baskets", roles=receipt_roles)
    numbered = [
        at
        for at, text in enumerate(header)
        if headers.is_kind(text, "numbered_item") or text.isdecimal()
    ]
    if len(numbered) > 1 and (forced or not (mapping.item_role and mapping.receipt)):
        return replace(baskets, item_columns=numbered)

    lists = [at for at, text in enumerate(header) if headers.is_kind(text, "item_list")]
    others = unassigned(table, baskets)
    if mapping.item_role:
        role, column = mapping.item_role, mapping.roles[mapping.item_role]
    elif len(others) == 1 or (
        not others and lists and (len(header) == 1 or len(mapping.receipt) > 1)
    ):
        role, column = "name", (others or lists)[-1]
    else:
        return replace(baskets, item_columns=others) if forced else None
    baskets.receipt = [at for at in mapping.receipt if at != column]
    is_last = column == cells.filled_width(header) - 1
    overflows = any(cells.filled_width(row) > column + 1 for row in table.sample)
    values = cells.values_at(table.sample, column)
    numbers = [
        tuple(row[at : at + 1][0] for at in baskets.receipt if at < len(row))
        for row in table.sample
    ]
    is_one_row_each = not baskets.receipt or len(set(numbers)) == len(numbers)
    is_called_list = column in lists and is_one_row_each
    if is_last and overflows and (forced or is_called_list):
        return replace(baskets, ragged_from=column)
    if forced or is_called_list or cells.mostly(_is_bracketed, values):
        return replace(baskets, roles=receipt_roles | {role: column})

    pieces = [piece.strip() for value in values for piece in re.split("[,;|]", value)]
    if (
        is_one_row_each
        and len(values) > 2
        and len(pieces) >= 1.5 * len(values) > 0
        and len(set(pieces)) < 0.8 * len(pieces)
    ):
        raise BasketError(
            f"Each receipt has one row, and {header[column]!r} seems to list its items. "
            "Add --layout baskets if it does, or --layout lines if each cell is one item."
        )
    return None


def _is_bracketed(cell: str) -> bool:
    return re.fullmatch(r"""\[\s*(["'].*["']|[\d,\s]*)\s*\]""", cell, re.DOTALL) is not None
