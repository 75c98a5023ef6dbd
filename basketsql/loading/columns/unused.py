"""Names the columns that a load left out, and that a user may have wanted."""

from basketsql.loading import cells, headers
from basketsql.loading.columns.items import looks_like_quantities
from basketsql.loading.columns.layouts import unassigned
from basketsql.loading.columns.mapping import MONEY_ROLES, Mapping
from basketsql.loading.columns.receipts import unmapped_customers
from basketsql.loading.sources.table import Table
from basketsql.text import some_of


def unused_columns(table: Table, mapping: Mapping) -> str | None:
    if mapping.ragged_from is not None:
        return None
    items = set(mapping.item_columns)
    kinds: dict[str, list[str]] = {}
    for at in [at for at in unassigned(table, mapping) if at not in items][:200]:
        values = [value for value in table.values(at) if not cells.is_missing(value)][:50]
        kind = _kind(table.header[at], values)
        # In a matrix, any column might have been an item.
        if kind := kind or ("no flags" if mapping.layout == "matrix" else None):
            kinds.setdefault(kind, []).append(table.header[at][:40])
    has_customers = any("customer" in part.roles for part in (mapping, mapping.orders) if part)
    for at in [] if has_customers else unmapped_customers(table, mapping):
        if at not in items and not all(map(cells.is_missing, table.values(at))):
            kinds["customers, perhaps by name; --customer stores them"] = [table.header[at][:40]]
    found = "; ".join(f"{some_of(names)} ({kind})" for kind, names in kinds.items())
    return f"Not used: {found}" if found else None


def _kind(header: str, values: list[str]) -> str | None:
    role = headers.role_of(header)
    if cells.mostly(cells.is_date, values):
        return "dates"
    numbers = [cells.number(value) for value in values]
    if sum(number is not None for number in numbers) < 0.8 * len(values) or not any(numbers):
        return None
    if role == "quantity":
        return "quantities"
    is_called_money = role in (*MONEY_ROLES, "total", "discount") or headers.is_kind(
        header, "money"
    )
    if headers.is_kind(header, "id") and not (role and is_called_money):
        return None
    has_cents = any(number and number % 1 for number in numbers) and all(
        number is None or round(number, 2) == number for number in numbers
    )
    if is_called_money or has_cents:
        return "money"
    return "quantities" if role is None and looks_like_quantities(values) else None
