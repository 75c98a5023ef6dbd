"""Finds the columns that tell receipts apart, from their values.

A receipt's rows lie together and share a date, and a column that is unique to each row, or nearly
constant, does not number receipts.
"""

from collections import Counter, defaultdict
from dataclasses import replace
from itertools import groupby
from typing import Any

from basketsql.errors import BasketError
from basketsql.loading import cells, headers
from basketsql.loading.columns.layouts import unassigned
from basketsql.loading.columns.mapping import Mapping
from basketsql.loading.columns.overrides import column_word
from basketsql.loading.doubts import Doubt
from basketsql.loading.sources.table import Table
from basketsql.text import shell_word

# Runs that are longer on average are days, stores or categories.
LONGEST_MEAN_RECEIPT = 80
MOST_TILLS = 50


def with_receipt(table: Table, mapping: Mapping) -> Mapping:
    if "receipt" in mapping.chosen or mapping.export:
        return mapping
    named = mapping.receipt
    gathering = [at for at in named if _gathers_rows(table, mapping, at)]
    if len(named) > 1 and gathering and _agree(table, gathering):
        return replace(mapping, receipt=gathering[:1])
    if len(named) > 1:
        offers = [f"--receipt {shell_word(table.header[at])}" for at in named]
        raise _doubt(
            f"Several columns could be the receipt number. Add {' or '.join(offers)}.",
            table,
            [_finest(table, gathering or named)],
        )
    if mapping.layout != "lines" or (named and not _is_unique(table, named[0])):
        return mapping

    found = gathering_columns(table, mapping)
    if named and not found:
        return mapping
    if found:
        best = _finest(table, found)
        header = table.header[best]
        is_named = headers.fit(header, "receipt") is not None
        is_clear = _agree(table, found) and (not named or is_named)
        if is_clear:
            return replace(mapping, receipt=[best])
        unique = f"{table.header[named[0]]!r} differs on every row. " if named else ""
        question = f"{unique}The receipt number seems to be {header!r}; name it with --receipt."
        raise _doubt(question, table, [best])
    raise _no_number(table, mapping)


def gathering_columns(table: Table, mapping: Mapping) -> list[int]:
    """The unassigned columns that behave like a receipt's number."""
    return [
        at
        for at in unassigned(table, mapping)[:100]
        if headers.role_of(table.header[at]) in (None, "receipt")
        and not any(headers.is_kind(table.header[at], kind) for kind in ("personal", "level"))
        and cells.mostly(_could_be_number, table.values(at)[:100])
        and _gathers_rows(table, mapping, at)
    ]


def with_till(table: Table, mapping: Mapping) -> Mapping:
    """Tills that count by themselves share most numbers; a tab visits another now and then."""
    if "till" in mapping.chosen or mapping.export or not mapping.receipt:
        return mapping
    key = [*mapping.receipt, *(mapping.roles[r] for r in ("store",) if r in mapping.roles)]
    if "till" not in mapping.roles:
        _ask_about_unnamed_till(table, mapping, key)
        return mapping
    tills = defaultdict(set)
    for *number, till in table.cells_at([*key, mapping.roles["till"]]):
        tills[tuple(number)].update([till] if till else [])
    shared = sum(len(found) > 1 for found in tills.values())
    sizes = Counter(till for found in tills.values() for till in found).most_common(2)
    return mapping.with_roles(till=None) if 0 < shared < 0.3 * sizes[-1][1] else mapping


def _ask_about_unnamed_till(table: Table, mapping: Mapping, key: list[int]) -> None:
    """Numbers that come again further down, beside another value of some column."""
    numbers = _with_days(table, mapping, key)
    again = len(list(groupby(numbers))) - len(set(numbers))
    if again < max(2, 0.1 * len(set(numbers))) or not mapping.item_role:
        return
    items = table.cells_at([mapping.roles[mapping.item_role]])
    for at in unassigned(table, mapping)[:100]:
        tills = table.cells_at([at])
        both = list(zip(numbers, tills, strict=True))
        is_items = len(set(zip(items, tills, strict=True))) == len(set(items))
        is_few = len(set(tills)) <= min(MOST_TILLS, len(set(both)) / 2)
        if is_few and not is_items and len(list(groupby(both))) == len(set(both)) < 0.9 * len(both):
            raise Doubt(
                f"Receipt numbers come again with another {table.header[at]!r}. Give that to --till"
                " if each counts by itself, or add --till '' if they are the same receipts.",
                till=column_word(table.header, at),
            )


def _gathers_rows(table: Table, mapping: Mapping, position: int) -> bool:
    rows = [row for row in _with_days(table, mapping, [position]) if row[0].strip()]
    numbers = [row[0] for row in rows]
    runs = len(list(groupby(numbers)))
    return (
        len(rows) >= 0.8 * len(table.sample)
        and 1 < runs < len(rows) <= LONGEST_MEAN_RECEIPT * runs
        # A number may come again on another day, but not as often as a quantity does.
        and len(set(rows)) >= 0.9 * runs
        and len(set(numbers)) >= 0.3 * runs
        and len(list(groupby(rows))) - runs <= 0.2 * (len(rows) - runs)
        # And it is no other name for the day, or for the item.
        and not (len(rows) > 20 and len({row[1:] for row in rows}) == runs < len(rows) / 10)
        and not _follows_item(table, mapping, position)
    )


def _follows_item(table: Table, mapping: Mapping, position: int) -> bool:
    if not mapping.item_role:
        return False
    pairs = set(table.cells_at([mapping.roles[mapping.item_role], position]))
    return len(pairs) == len({item for item, _ in pairs}) < len(table.sample) / 2


def _with_days(table: Table, mapping: Mapping, positions: list[int]) -> list[tuple[str, ...]]:
    if "date" not in mapping.roles:
        return table.cells_at(positions)
    rows = table.cells_at([*positions, mapping.roles["date"]])
    return [(*row[:-1], row[-1].replace("T", " ").split(" ")[0]) for row in rows]


def _could_be_number(cell: str) -> bool:
    return cells.is_id(cell.removesuffix(".0")) and not cells.is_date(cell)


def _is_unique(table: Table, position: int) -> bool:
    values = table.values(position)
    return len(set(values)) == len(values) == len(table.sample) > 3


def _agree(table: Table, positions: list[int]) -> bool:
    together = len(set(table.cells_at(positions)))
    return all(len(set(table.cells_at([at]))) == together for at in positions)


def _finest(table: Table, positions: list[int]) -> int:
    return max(positions, key=lambda at: len(set(table.values(at))))


def _no_number(table: Table, mapping: Mapping) -> BasketError:
    """The best stand-in is the moment of the sale, then a customer's day, then any id."""
    roles = mapping.roles
    moment = [roles[role] for role in ("date", "time") if role in roles and "date" in roles]
    has_clock = moment and cells.mostly(lambda value: ":" in value, table.values(moment[-1]))
    customer = [roles["customer"]] if "customer" in roles else unmapped_customers(table, mapping)
    if has_clock and len(set(table.cells_at(moment + customer))) < len(table.sample):
        key, what = moment + customer, "what was sold at one moment"
    elif customer:
        key, what = customer, f"what one customer bought {'on one day' if moment else 'in all'}"
    else:
        ids = [
            at
            for at in unassigned(table, mapping)[:100]
            if headers.role_of(table.header[at]) in (None, "receipt")
            and cells.mostly(_could_be_number, table.values(at)[:100])
            and len(set(table.values(at))) > max(1, len(table.sample) / LONGEST_MEAN_RECEIPT)
        ]
        repeating = [at for at in ids if not _is_unique(table, at)]
        repeating = [at for at in repeating if not _follows_item(table, mapping, at)]
        question = "Cannot tell which column holds the receipt number. Add --receipt COLUMN."
        if key := repeating[:1] or (moment if has_clock else ids[:1]):
            return _doubt(question, table, key)
        if moment:
            day = shell_word(table.header[moment[0]])
            return _doubt(
                f"{question} With --receipt {day}, a whole day is one.", table, moment[:1]
            )
        return BasketError(f"{question} {headers.list_columns(table.header)}")
    words = " ".join(f"--receipt {shell_word(table.header[at])}" for at in key)
    question = f"No column holds a receipt number. To count {what} as one receipt, add {words}."
    return _doubt(question, table, key)


def unmapped_customers(table: Table, mapping: Mapping) -> list[int]:
    """A column of customers that has names, and so is not mapped as their ids."""
    ranked = headers.ranked_columns(table.header, "customer")
    return [at for _, at in ranked if at not in mapping.taken][:1]


def _doubt(question: str, table: Table, key: list[int]) -> Doubt:
    guess: dict[str, Any] = {"receipt": [column_word(table.header, at) for at in key]}
    return Doubt(f"{question} {headers.list_columns(table.header)}", **guess)
