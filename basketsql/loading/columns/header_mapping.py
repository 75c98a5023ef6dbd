"""Gives columns their roles from their headers, where the values bear that out."""

import re
from collections import defaultdict
from itertools import pairwise

from basketsql.loading import cells, headers
from basketsql.loading.columns.mapping import FIGURE_ROLES, NUMBER_ROLES, RECEIPT_ROLES, Mapping
from basketsql.loading.sources.table import Table


def mapping_from_header(table: Table) -> Mapping:
    if export := headers.known_export(table.header):
        roles = dict(export.columns)
        return Mapping(
            receipt=[roles.pop("receipt")],
            roles=roles | _filled_toast_code(table, roles),
            levels=export.levels,
            export=export.name,
            date_format=headers.export_fact(export.name, "date_order"),
        )

    # Until their values or the user choose, all the receipt columns that fit equally stand here.
    ranked = headers.ranked_columns(table.header, "receipt")
    receipts = [(rank, at) for rank, at in ranked if _suits(table, at, "receipt")]
    mapping = Mapping(receipt=[at for rank, at in receipts if rank == receipts[0][0]])
    named = ("code", "name", *RECEIPT_ROLES, *FIGURE_ROLES)
    mapping = mapping.with_roles(**{role: _best_column(table, role) for role in named})
    for role, fallback in (
        ("date", _dated_time),
        ("date", _any_date),
        ("time", _any_time),
        ("amount", _line_total),
        ("name", _plain_name),
    ):
        if role not in mapping.roles:
            mapping = mapping.with_roles(**{role: fallback(table, mapping)})
    return mapping


def repeats_receipts_total(table: Table, mapping: Mapping, position: int) -> bool:
    """Whether each line of a receipt has the same figure here, which is then not the line's."""
    by_receipt = defaultdict(list)
    for *receipt, amount in table.cells_at([*mapping.receipt, position]):
        by_receipt[tuple(receipt)].append(amount)
    totals = [set(amounts) - {""} for amounts in by_receipt.values() if len(amounts) > 1]
    return all(len(amounts) == 1 for amounts in totals) and len(set().union(*totals)) > 1


def _filled_toast_code(table: Table, roles: dict[str, int]) -> dict[str, int]:
    """A restaurant with one location may have no master ids."""
    code = roles.get("code")
    if code is None or headers.header_key(table.header[code]) != "masterid" or table.values(code):
        return {}
    own = headers.position_of("Item Id", table.header)
    return {} if own is None else {"code": own}


def _best_column(table: Table, role: str) -> int | None:
    ranked = headers.ranked_columns(table.header, role)
    fitting = [at for _, at in ranked if _suits(table, at, role)]
    filled = [at for at in fitting if not all(map(cells.is_missing, table.values(at)))]
    return next(iter(filled or fitting), None)


def _suits(table: Table, position: int, role: str) -> bool:
    header = table.header[position]
    values = [value for value in table.values(position)[:200] if not cells.is_missing(value)]
    rank = headers.fit(header, role) or 0
    # A guess from single words has an odd rank, and needs more from the values.
    is_guess = bool(rank % 2 and values)
    if role == "receipt":
        return not is_guess or rank == 1 or cells.mostly(cells.is_id, values)
    if role == "date":
        return not is_guess or cells.mostly(lambda v: cells.is_date(v) or v[7:].isdecimal(), values)
    if role == "time":
        return cells.mostly(lambda value: re.search(r"\d:\d\d", value), values)
    if role == "customer":
        has_names = any(re.search(r"@|[^\W\d] [^\W\d]", value) for value in table.values(position))
        return (rank < 2 or cells.mostly(cells.is_id, values)) and not has_names
    if role == "currency":
        return all(len(value) <= 4 for value in values)
    if role in NUMBER_ROLES or role == "total":
        numbers = sum(cells.number(value) is not None for value in values[:30])
        if is_guess or (role.startswith("discount") and values):
            return numbers > len(values[:30]) / 2
    if role == "code" and headers.is_kind(header, "line_number"):
        is_small = cells.mostly(lambda value: value.isdecimal() and len(value) < 3, values)
        return not (is_small and headers.ranked_columns(table.header, "name"))
    return True


def _any_date(table: Table, mapping: Mapping) -> int | None:
    """Dates look like dates under any header."""
    for at, text in enumerate(table.header[:200]):
        is_free = at not in mapping.taken and cells.mostly(cells.is_date, table.values(at)[:20])
        if is_free and not headers.is_kind(text, "other_date"):
            days = [(*key, cell[:10]) for *key, cell in table.cells_at([*mapping.receipt, at])]
            # A receipt's rows share their date.
            changes = [a[-1] != b[-1] for a, b in pairwise(days) if a[:-1] == b[:-1] and b[-1]]
            if not mapping.receipt or sum(changes) <= len(changes) / 2:
                return at
    return None


def _any_time(table: Table, mapping: Mapping) -> int | None:
    """A clock right after the date."""
    at = mapping.roles.get("date", len(table.header)) + 1
    is_free = at < len(table.header) and at not in mapping.taken
    return at if is_free and cells.mostly(cells.is_clock, table.values(at)[:20]) else None


def _dated_time(table: Table, mapping: Mapping) -> int | None:
    """A column called Time or Day may hold whole dates."""
    times = (at for _, at in headers.ranked_columns(table.header, "time"))
    return next((at for at in times if cells.mostly(cells.is_date, table.values(at))), None)


def _line_total(table: Table, mapping: Mapping) -> int | None:
    """A column called Total is the line's amount, unless each line repeats its receipt's."""
    total = _best_column(table, "total")
    if total is None or mapping.roles.keys() & {"price", "gross"}:
        return None
    is_receipts = mapping.receipt and repeats_receipts_total(table, mapping, total)
    return None if is_receipts else total


def _plain_name(table: Table, mapping: Mapping) -> int | None:
    """A column called just Name is the item's only if it goes with the code, not with a person."""
    code = mapping.roles.get("code")
    name = next(iter(headers.columns_of_kind(table.header, "plain_name")), None)
    if code is None or name is None or abs(code - name) != 1:
        return None
    pairs = set(table.cells_at([code, name]))
    codes, names = {pair[0] for pair in pairs}, {pair[1] for pair in pairs}
    return name if len(pairs) <= 1.1 * min(len(codes), len(names)) else None
