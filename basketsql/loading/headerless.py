"""Works out a file with no header from its values alone."""

from collections import Counter

from basketsql.errors import BasketError
from basketsql.loading import cells
from basketsql.loading.mapping import Mapping
from basketsql.loading.options import LoadOptions
from basketsql.loading.table import Table


def mapping_from_values(table: Table, options: LoadOptions) -> Mapping:
    if options.layout == "matrix" or _is_nameless_matrix(table, options):
        raise BasketError(
            "This looks like a matrix, but no header names its items. "
            "Add that row, or add --layout baskets if each cell is an item."
        )
    widths = Counter(map(len, table.sample))
    width = widths.most_common(1)[0][0]
    columns = [cells.values_at(table.sample, at) for at in range(min(width, 50))]
    is_even = width > 1 and widths[width] >= 0.6 * len(table.sample)
    is_full = is_even and all(len(values) >= 0.6 * len(table.sample) for values in columns[:2])
    is_asked = options.layout == "lines" or bool(options.item and not options.layout)
    if is_asked or (not options.layout and is_full and _holds_lines(table, columns)):
        table.header = table.header[:width]
        return _lines(columns)
    return _baskets(table, options)


def _holds_lines(table: Table, columns: list[list[str]]) -> bool:
    """Baskets hold one kind of value throughout; the columns of receipt lines differ."""
    kinds = [_kind(values) for values in columns if values]
    first = columns[0]
    if len(set(kinds)) > 1 and table.delimiter != " ":
        ids = [values for values in columns if _kind(values) == "id"]
        has_repeats = any(len(set(values)) < len(values) for values in ids)
        is_wide_basket = kinds.count("text") > 1 and (not has_repeats or _counts_items(table))
        return not is_wide_basket
    if len(set(kinds)) > 1:
        return kinds == ["id", "text"] and cells.is_grouped(first)
    rows = [tuple(row) for row in table.sample]
    is_mostly_distinct = len(set(rows)) > 0.7 * len(rows)
    if not (
        cells.is_grouped(first) and len(set(first)) > 1 and is_mostly_distinct and len(columns) <= 5
    ):
        return False
    is_apart = not set(first) & set(columns[1])
    if len(columns) == 2 and kinds[0] == "id" and (is_apart or len(rows) > 20):
        return True
    if (kinds[0] == "id" and table.delimiter != " ") or (is_apart and len(rows) > 5):
        raise BasketError(
            "There is no header, and a row could be a receipt line or a whole basket. "
            "Add --layout baskets, or name the columns, as in --receipt 1 --item 2."
        )
    return False


def _lines(columns: list[list[str]]) -> Mapping:
    """Numbers that could be anything are left for the user to name."""
    kinds = [_kind(values) for values in columns]
    roles: dict[str, int] = {role: kinds.index(role) for role in ("date", "time") if role in kinds}
    ids = [at for at, kind in enumerate(kinds) if kind == "id"]
    grouped = [at for at in ids if cells.is_grouped(columns[at])]
    # A quantity is grouped by chance now and then, but it follows the item.
    texts = [at for at, kind in enumerate(kinds) if kind == "text"]
    leading = [at for at in ids if texts and at < texts[0]]
    receipt = leading if len(leading) == 1 else (grouped or ids)
    if not texts and len(ids) == 2 and len(receipt) == 2:
        receipt = ids[:1]
    others = [at for at, kind in enumerate(kinds) if kind in ("id", "number") and at not in receipt]
    if len(texts) == 1:
        roles["name"] = texts[0]
        counts = [
            at
            for at in others
            if all(v.lstrip("-").isdecimal() and len(v) < 5 for v in columns[at])
        ]
        if others[:1] == counts == [texts[0] + 1]:
            roles["quantity"] = counts[0]
    return Mapping(receipt=receipt, roles=roles)


def _baskets(table: Table, options: LoadOptions) -> Mapping:
    """Leading cells that are unlike the items hold a number, a date or a count."""
    mapping = Mapping(layout="baskets", ragged_from=0)
    rows = table.sample
    if len(table.header) == 1 and any(set(row[0]) & set(",;|") for row in rows):
        return Mapping(layout="baskets", roles={"name": 0})
    for at in range(min(3, len(table.header) - 1)):
        values = cells.values_at(rows, at)
        kind = _kind(values)
        later = [cell.strip() for row in rows for cell in row[at + 1 :] if cell.strip()]
        is_unlike_items = len(values) == len(rows) > 1 and not set(values) & set(later)
        is_number = kind == "id" and is_unlike_items and not cells.mostly(cells.is_id, later[-200:])
        if kind in ("date", "time"):
            mapping.roles[kind] = at
        elif is_number and at == 0 and _counts_items(table):
            pass
        elif str(at + 1) in options.receipt or (
            is_number and all(map(cells.is_id, values)) and not mapping.receipt
        ):
            mapping.receipt = [at]
        else:
            break
        mapping.ragged_from = at + 1
    return mapping


def _counts_items(table: Table) -> bool:
    return all(row[0].strip() == str(cells.filled_width(row) - 1) for row in table.sample)


def _is_nameless_matrix(table: Table, options: LoadOptions) -> bool:
    flags = {cell.strip().lower() for row in table.sample for cell in row}
    return not options.layout and len(table.header) > 2 and flags <= {"0", "1", "true", "false"}


def _kind(values: list[str]) -> str:
    tests = {
        "date": cells.is_date,
        "time": cells.is_clock,
        "id": cells.is_id,
        "number": cells.is_number,
    }
    return next((kind for kind, test in tests.items() if cells.mostly(test, values)), "text")
