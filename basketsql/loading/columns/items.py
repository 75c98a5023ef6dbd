"""Finds the item's columns from their values.

An item differs between the rows of a receipt and comes again on others. So a column that is
constant, unique to each row, or the same throughout each receipt is no item.
"""

import re
from collections import defaultdict

from basketsql.errors import BasketError
from basketsql.loading import cells, headers
from basketsql.loading.columns.layouts import unassigned
from basketsql.loading.columns.mapping import Mapping
from basketsql.loading.columns.overrides import column_word
from basketsql.loading.doubts import Doubt
from basketsql.loading.sources.table import Table

# Among this many rows, a shop sells something twice.
MANY_ROWS = 200


def with_item(table: Table, mapping: Mapping) -> Mapping:
    if mapping.export or (mapping.item_role and {"code", "name"} & set(mapping.chosen)):
        return mapping
    code, name = mapping.roles.get("code"), mapping.roles.get("name")
    if code is not None and name is not None and headers.is_kind(table.header[name], "level"):
        mapping, name = mapping.with_roles(name=None), None  # As a product line is.
    if code is not None and name is not None:
        return mapping.with_roles(code=None) if _is_no_code(table, code, name) else mapping
    named = name if code is None else code
    candidates = _candidates(table, mapping)
    if named is None:
        return _found(table, mapping, candidates)

    varied = [at for at in candidates if _varies_within_receipts(table, mapping, at)]
    if varied and _is_no_item(table, named):
        if code is not None:
            return _found(table, mapping.with_roles(code=None), varied)
        best = _finest(table, varied)
        raise Doubt(
            f"{table.header[named]!r} does not look like items, but {table.header[best]!r} does. "
            "Name the item's column with --item.",
            item=column_word(table.header, best),
        )
    names = [at for at in candidates if code is not None and _names_codes(table, code, at)]
    return mapping.with_roles(name=names[0]) if names and "name" not in mapping.chosen else mapping


def no_item_question(table: Table) -> str:
    return (
        "Cannot tell which column holds the item. Add --item COLUMN, or --layout baskets or "
        f"matrix if a row is a whole receipt. {headers.list_columns(table.header)}"
    )


def _found(table: Table, mapping: Mapping, candidates: list[int]) -> Mapping:
    """Each test narrows the candidates down, unless none would be left."""
    for test in (
        lambda at: len(set(table.values(at))) > 1,
        lambda at: not _is_counter(table, mapping, at),
        lambda at: _varies_within_receipts(table, mapping, at),
        lambda at: not _is_unique(table.values(at), 6),
        lambda at: not _is_row_id(table.values(at)),
        lambda at: not looks_like_quantities(table.values(at)),
    ):
        candidates = list(filter(test, candidates)) or candidates
    if not candidates:
        raise BasketError(no_item_question(table))
    best = _finest(table, candidates)
    twins = [at for at in candidates if _determines(table, at, best)]
    twins = [at for at in twins if not headers.is_kind(table.header[at], "level")] or twins
    best = twins[0]
    ids = [at for at in twins if cells.mostly(cells.is_id, table.values(at))]
    texts = [at for at in twins if at not in ids]
    # The others may only describe it, as a size or a category does.
    is_clear = all(_determines(table, best, at) for at in candidates) and len(texts) < 2 > len(ids)
    if not is_clear or (
        len(table.sample) > 3 and _is_counter(table, mapping, best) and len(table.header) > 2
    ):
        raise Doubt(no_item_question(table), item=column_word(table.header, (texts or [best])[0]))
    if ids and texts:
        return mapping.with_roles(code=ids[0], name=texts[0])
    return mapping.with_roles(name=best)


def looks_like_quantities(values: list[str]) -> bool:
    """Small whole numbers, of which 1 is the commonest."""
    is_small = cells.mostly(lambda value: re.fullmatch(r"-?\d{1,3}(\.0+)?", value), values)
    ones = sum(value.split(".")[0] == "1" for value in values)
    return is_small and ones >= 0.3 * len(values) and not set(values) <= {"0", "1"}


def _candidates(table: Table, mapping: Mapping) -> list[int]:
    return [
        at
        for at in unassigned(table, mapping)[:100]
        if not headers.is_kind(table.header[at], "personal")
        and not headers.is_kind(table.header[at], "line_id")
        and headers.role_of(table.header[at]) is None
        and cells.mostly(_could_be_item, table.values(at)[:100])
    ]


def _could_be_item(cell: str) -> bool:
    is_figure = cells.is_number(cell) and not cell.removesuffix(".0").isdecimal()
    is_email = re.search(r"\S@\S", cell)
    return not (is_figure or is_email or cells.is_date(cell) or cells.is_clock(cell))


def _is_no_code(table: Table, code: int, name: int) -> bool:
    """It numbers the rows or the lines of a receipt, or it is a category's."""
    pairs = [pair for pair in table.cells_at([code, name]) if not any(map(cells.is_missing, pair))]
    codes, names = [pair[0] for pair in pairs], {pair[1].casefold() for pair in pairs}
    if _counts_up(codes) or _is_unique(codes, MANY_ROWS):
        return len(names) <= 0.75 * len(codes)
    is_constant = len(set(codes)) == 1 and len(names) > 2
    return is_constant or (len(names) > 10 and len(names) > 3 * len(set(codes)))


def _is_no_item(table: Table, position: int) -> bool:
    values = [value for value in table.values(position) if not cells.is_missing(value)]
    is_constant = len(set(values)) == 1 and table.is_all_sampled and len(values) > 3
    return not values or is_constant or _counts_up(values)


def _names_codes(table: Table, code: int, position: int) -> bool:
    codes = table.values(code)
    is_text = not cells.mostly(cells.is_id, table.values(position))
    is_level = headers.is_kind(table.header[position], "level")
    is_twin = _determines(table, code, position) and _determines(table, position, code)
    return is_text and is_twin and not is_level and 2 < len(set(codes)) < len(codes)


def _varies_within_receipts(table: Table, mapping: Mapping, position: int) -> bool:
    by_receipt = defaultdict(list)
    for *receipt, cell in table.cells_at([*mapping.receipt, position]):
        by_receipt[tuple(receipt)].append(cell)
    longer = [set(values) - {""} for values in by_receipt.values() if len(values) > 1]
    return sum(len(values) > 1 for values in longer) > len(longer) / 3


def _is_counter(table: Table, mapping: Mapping, position: int) -> bool:
    """Whether it numbers all the rows, or those of each receipt."""
    by_receipt = defaultdict(list)
    for *receipt, cell in table.cells_at([*mapping.receipt, position]):
        by_receipt[tuple(receipt)].append(cell)
    from_one = [v == [str(n + 1) for n in range(len(v))] for v in by_receipt.values()]
    return _counts_up(table.values(position)) or (len(from_one) > 1 and all(from_one))


def _counts_up(values: list[str]) -> bool:
    numbers = [int(value) for value in values if value.isdecimal() and len(value) < 19]
    return len(numbers) == len(values) > 3 and numbers == [
        *range(numbers[0], numbers[0] + len(numbers))
    ]


def _is_row_id(values: list[str]) -> bool:
    """Numbers that are all different and leave few gaps, in whatever order."""
    numbers = {int(value) for value in values if value.isdecimal() and len(value) < 19}
    return len(numbers) == len(values) > 3 and max(numbers) - min(numbers) < 2 * len(numbers)


def _is_unique(values: list[str], enough: int) -> bool:
    return len(set(values)) == len(values) >= enough


def _determines(table: Table, first: int, second: int) -> bool:
    pairs = set(table.cells_at([first, second]))
    return len(pairs) <= 1.05 * len({pair[0] for pair in pairs})


def _finest(table: Table, positions: list[int]) -> int:
    return max(positions, key=lambda at: len(set(table.values(at))))
