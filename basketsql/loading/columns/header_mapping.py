"""Gives columns their roles from their headers, where the values bear that out."""

import logging
import re
from collections import defaultdict

from basketsql.loading import cells, headers
from basketsql.loading.columns.mapping import FIGURE_ROLES, RECEIPT_ROLES, Mapping
from basketsql.loading.sources.table import Table

log = logging.getLogger(__name__)


def mapping_from_header(table: Table) -> Mapping:
    if export := headers.known_export(table.header):
        roles = dict(export.columns)
        receipt = [roles.pop("receipt")]
        return Mapping(
            receipt=receipt, roles=roles, export=export.name, date_format=export.date_order
        )

    # Until the user chooses, all the receipt columns that fit equally stand here.
    receipts = headers.ranked_columns(table.header, "receipt")
    mapping = Mapping(receipt=[at for rank, at in receipts if rank == receipts[0][0]])
    named = ("code", "name", *RECEIPT_ROLES, *FIGURE_ROLES)
    mapping = mapping.with_roles(**{role: _best_column(table, role) for role in named})
    for role, fallback in (("date", _dated_time), ("amount", _line_total), ("name", _plain_name)):
        if role not in mapping.roles:
            mapping = mapping.with_roles(**{role: fallback(table, mapping)})
    return mapping


def _best_column(table: Table, role: str) -> int | None:
    ranked = headers.ranked_columns(table.header, role)
    fitting = [at for _, at in ranked if _suits(table, at, role)]
    filled = [at for at in fitting if table.values(at)]
    return next(iter(filled or fitting), None)


def _suits(table: Table, position: int, role: str) -> bool:
    header, values = table.header[position], table.values(position)
    if role == "time":
        return cells.mostly(lambda value: re.search(r"\d:\d\d", value), values)
    if role == "customer":
        has_names = any(re.search(r"@|[^\W\d] [^\W\d]", value) for value in values)
        is_id = headers.fit(header, role) == 0 or cells.mostly(cells.is_id, values)
        return is_id and not has_names
    if role == "code" and headers.is_kind(header, "line_number"):
        is_small = cells.mostly(lambda value: value.isdecimal() and len(value) < 3, values)
        return not (is_small and headers.ranked_columns(table.header, "name"))
    return True


def _dated_time(table: Table, mapping: Mapping) -> int | None:
    """A column called Time or Day may hold whole dates."""
    times = (at for _, at in headers.ranked_columns(table.header, "time"))
    return next((at for at in times if cells.mostly(cells.is_date, table.values(at))), None)


def _line_total(table: Table, mapping: Mapping) -> int | None:
    """A column called Total is the line's amount, unless each line repeats its receipt's."""
    total = _best_column(table, "total")
    if total is None or mapping.roles.keys() & {"price", "gross"}:
        return None
    by_receipt = defaultdict(list)
    for *receipt, amount in table.cells_at([*mapping.receipt, total]):
        by_receipt[tuple(receipt)].append(amount)
    totals = [set(amounts) - {""} for amounts in by_receipt.values() if len(amounts) > 1]
    if all(len(amounts) == 1 for amounts in totals) and len(set().union(*totals)) > 1:
        log.info(
            "%r seems to be the whole receipt's, and is left out; --amount overrides that.",
            table.header[total],
        )
        return None
    return total


def _plain_name(table: Table, mapping: Mapping) -> int | None:
    """A column called just Name is the item's only if it goes with the code, not with a person."""
    code = mapping.roles.get("code")
    name = next(iter(headers.columns_of_kind(table.header, "plain_name")), None)
    if code is None or name is None or abs(code - name) != 1:
        return None
    pairs = set(table.cells_at([code, name]))
    codes, names = {pair[0] for pair in pairs}, {pair[1] for pair in pairs}
    return name if len(pairs) <= 1.1 * min(len(codes), len(names)) else None
