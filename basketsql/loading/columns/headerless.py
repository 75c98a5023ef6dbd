"""Works out a source whose columns have no names, from its values alone."""

import re
from collections import Counter
from typing import Any

from basketsql.errors import BasketError
from basketsql.loading import cells, lists
from basketsql.loading.columns.mapping import Mapping
from basketsql.loading.doubts import Doubt
from basketsql.loading.options import LoadOptions
from basketsql.loading.sources.table import Table

Columns = list[list[str]]
# Past this many rows, baskets that are all of one size are no coincidence.
MANY_ROWS = 20


def mapping_from_values(table: Table, options: LoadOptions) -> Mapping:
    is_matrix = len(table.header) > 2 and cells.are_all_bits(table.sample)
    if options.layout == "matrix" or (is_matrix and not options.layout):
        raise BasketError(
            "This looks like a matrix, but no header names its items. "
            "Add that row, or add --layout baskets if each cell is an item."
        )
    [(width, rows_of_width)] = Counter(map(len, table.sample)).most_common(1)
    columns = [table.values(at) for at in range(min(width, 50))]
    if options.layout or options.item:
        is_lines = options.layout != "baskets"
    else:
        fullest = min(rows_of_width, *map(len, columns[:2]))
        is_table = width > 1 and fullest >= 0.6 * len(table.sample)
        is_lines = is_table and _holds_lines(table, columns)
    if not is_lines:
        return _baskets(table, options)
    mapping = _lines(columns)
    _refuse_doubts(table, columns, mapping, options)
    return mapping


def _holds_lines(table: Table, columns: Columns) -> bool:
    """Baskets hold one kind of value throughout; the columns of receipt lines differ."""
    kinds = [_kind(values) for values in columns if values]
    if len(set(kinds)) == 1:
        return _holds_lines_of_one_kind(table, columns, kinds[0])
    if table.delimiter == " ":
        return kinds == ["id", "text"] and cells.is_grouped(columns[0])
    ids_repeat = any(len(set(values)) < len(values) for values in columns if _kind(values) == "id")
    return kinds.count("text") < 2 or (ids_repeat and not _counts_items(table))


def _holds_lines_of_one_kind(table: Table, columns: Columns, kind: str) -> bool:
    first, row_count = columns[0], len(table.sample)
    is_varied = len(set(map(tuple, table.sample))) > 0.7 * row_count and len(set(first)) > 1
    is_grouped = cells.is_grouped(first)
    is_even = sum(len(row) == len(columns) for row in table.sample) >= 0.9 * row_count
    is_long_table = row_count > MANY_ROWS and all(len(values) == row_count for values in columns)
    is_exported = kind == "id" and table.delimiter != " "
    has_receipts = is_grouped or (is_long_table and is_exported)
    if not (len(columns) <= 5 and is_even and is_varied and has_receipts):
        return False
    is_apart = set(first).isdisjoint(columns[1])
    if len(columns) == 2 and kind == "id" and (is_apart or (is_grouped and is_long_table)):
        return True
    if is_exported or (is_apart and row_count > 5):
        as_lines: dict[str, Any] = {"receipt": ["1"], "item": "2"}
        raise Doubt(
            "There is no header, and a row could be a receipt line or a whole basket. "
            "Add --layout baskets, or name the columns, as in --receipt 1 --item 2.",
            **(as_lines if is_grouped else {"layout": "baskets"}),
        )
    return False


def _lines(columns: Columns) -> Mapping:
    """Numbers that could be anything are left for the user to name."""
    kinds = [_kind(values) for values in columns]
    roles: dict[str, int] = {role: kinds.index(role) for role in ("date", "time") if role in kinds}
    ids = [at for at, kind in enumerate(kinds) if kind == "id"]
    texts = [at for at, kind in enumerate(kinds) if kind == "text"]

    # A quantity is grouped by chance now and then, but it follows the item.
    candidates = [at for at in ids if texts and at < texts[0]] or ids
    receipt = [at for at in candidates if cells.is_grouped(columns[at])] or candidates
    if not texts and len(ids) == 2:
        receipt = receipt[:1]
    if len(texts) == 1:
        roles["name"] = texts[0]
        counts = [
            at
            for at in ids
            if at not in receipt and all(re.fullmatch(r"-?\d{1,4}", cell) for cell in columns[at])
        ]
        if counts == [texts[0] + 1]:
            roles["quantity"] = counts[0]
    return Mapping(receipt=receipt, roles=roles)


def _refuse_doubts(table: Table, columns: Columns, mapping: Mapping, options: LoadOptions) -> None:
    name, receipt = mapping.roles.get("name"), mapping.receipt
    is_one_row_each = len(set(table.cells_at(receipt))) == len(table.sample)
    if name is not None and is_one_row_each and not options.layout:
        lists.refuse_doubtful(table.header[name], columns[name])
    if "quantity" in mapping.roles or options.quantity is not None or options.amount:
        return
    for at, values in enumerate(columns):
        if at not in receipt and any(re.fullmatch(r"-[\d.,]+", cell) for cell in values):
            role = "quantity" if all(cell.lstrip("-").isdecimal() for cell in values) else "amount"
            raise Doubt(
                f"There is no header, and the negative numbers of column {at + 1} may be returns. "
                f"Add --quantity {at + 1} or --amount {at + 1}, or --quantity '' if they are not.",
                **{role: str(at + 1)},
            )


def _baskets(table: Table, options: LoadOptions) -> Mapping:
    """Leading cells that are unlike the items hold a count, a number or a date."""
    roles: dict[str, int] = {}
    receipt: list[int] = []
    start = 0
    for at in range(min(3, len(table.header) - 1)):
        kind = _kind(table.values(at))
        is_number = _is_number_before_items(table, at)
        if kind in ("date", "time"):
            roles[kind] = at
        elif is_number and at == 0 and _counts_items(table):
            pass
        elif str(at + 1) in options.receipt or (is_number and not receipt):
            receipt = [at]
        else:
            break
        start = at + 1
    if start == len(table.header) - 1 and any(map(lists.has_marks, table.values(start))):
        return Mapping("baskets", receipt, roles | {"name": start})
    return Mapping("baskets", receipt, roles, ragged_from=start)


def _is_number_before_items(table: Table, position: int) -> bool:
    values = table.values(position)
    if not (len(values) == len(table.sample) > 1 and all(map(cells.is_id, values))):
        return False
    if len(values) > MANY_ROWS and values == [str(n) for n in range(1, len(values) + 1)]:
        return True
    later = [cell.strip() for row in table.sample for cell in row[position + 1 :] if cell.strip()]
    if not cells.mostly(cells.is_id, later[-200:]):
        return set(values).isdisjoint(later)
    # Among items that are ids too, T100 still stands out from I1 and I2.
    forms, item_forms = ({re.sub(r"\d+", "0", cell) for cell in ids} for ids in (values, later))
    return len(set(values)) == len(values) and len(forms) == 1 and forms.isdisjoint(item_forms)


def _counts_items(table: Table) -> bool:
    return all(row[0].strip() == str(cells.filled_width(row) - 1) for row in table.sample)


def _kind(values: list[str]) -> str:
    tests = {
        "date": cells.is_date,
        "time": cells.is_clock,
        "id": cells.is_id,
        "number": cells.is_number,
    }
    return next((kind for kind, test in tests.items() if cells.mostly(test, values)), "text")
