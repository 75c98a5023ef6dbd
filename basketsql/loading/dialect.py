"""Finds a text file's delimiter and header from its first rows."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterator

from basketsql.loading import cells, headers
from basketsql.loading.cells import Rows

# Where two fit equally the rarer mark wins, since commas also stand in names and prices.
DELIMITERS = ("\t", ";", "|", ",")
TITLE_ROWS = 30


def split_rows(lines: list[str], delimiter: str) -> Iterator[list[str]]:
    if delimiter == " ":
        return (line.split() for line in lines)
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def find_delimiter(lines: list[str], named: Collection[str]) -> str:
    if declared := re.fullmatch(r'(?i)"?sep=(.)"?\s*', lines[0]):
        return declared[1]

    def evidence(delimiter: str) -> tuple[int, float]:
        rows = [row for row in split_rows(lines[:200], delimiter) if any(row)]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        names = max((_known_names(row, named) for row in rows[:TITLE_ROWS] if row[1:]), default=0)
        is_even = max(widths.values(), default=0) >= 0.9 * len(rows)
        return names if names > 1 else 0, widths.total() * (1.5 if is_even else 1)

    present = [mark for mark in DELIMITERS if any(mark in line for line in lines)]
    if present:
        return max(present, key=evidence)
    is_one_column = headers.is_kind(lines[0], "item_list") or lines[0].startswith('"')
    return "," if is_one_column else " "


def find_header(rows: Rows, named: Collection[str]) -> int | None:
    """The header's place among the first rows, or None. What stands above it is a title."""
    filled = [at for at, row in enumerate(rows) if cells.filled_width(row)]
    if not filled:
        return None
    widths = Counter(len(rows[at]) for at in filled)
    usual_width = max(widths, key=lambda width: (widths[width], width))
    best = max(filled[:TITLE_ROWS], key=lambda at: _known_names(rows[at], named))
    if _known_names(rows[best], named) > 1 and _names_key_column(rows[best], named):
        return best

    # Titles are narrower than the table, but so are some baskets: only a typed table has them.
    wide = [at for at in filled if cells.filled_width(rows[at]) >= min(usual_width, 2)]
    for at in dict.fromkeys(filled[:1] + wide[:1]):
        below = [rows[later] for later in filled if later > at]
        if _names_key_column(rows[at], named) and len(rows[at]) >= usual_width:
            return at
        if _stands_out(rows[at], below):
            return at
    return None


def _known_names(row: list[str], named: Collection[str]) -> int:
    return sum(
        headers.header_key(cell) in named
        or headers.role_of(cell) is not None
        or headers.is_kind(cell, "numbered_item")
        for cell in row[:100]
        if len(cell) < 60 and not cell.isdecimal()
    )


def _names_key_column(row: list[str], named: Collection[str]) -> bool:
    """Dates and types are groceries too, so a header must name a receipt or an item."""
    numbered = [
        int(re.sub(r"\D", "", cell)) for cell in row if headers.is_kind(cell, "numbered_item")
    ]
    has_numbered_items = numbered[:2] in ([0, 1], [1, 2])
    return has_numbered_items or any(
        headers.header_key(cell) in named
        or headers.role_of(cell) in ("receipt", "code", "name")
        or headers.is_kind(cell, "item_list")
        for cell in row[:100]
    )


def _stands_out(row: list[str], below: Rows) -> bool:
    """Whether an unknown first row is of another kind than the rows under it."""
    if not below or sum(len(other) == len(row) for other in below) < 0.8 * len(below):
        return False
    columns = [cells.values_at(below[:200], at) for at in range(len(row))]
    if [cell for cell in row if cell] == [str(number) for number in range(len(row) - (not row[0]))]:
        return not cells.mostly(cells.is_number, columns[-1] or columns[0]) or all(
            cells.mostly(cells.is_flag, column) for column in columns[1:]
        )
    flags = [
        cell
        for cell, column in zip(row, columns, strict=True)
        if cells.mostly(cells.is_flag, column)
    ]
    if len(flags) > 1 and len(flags) >= len(row) - 1 and not all(map(cells.is_flag, flags)):
        return True
    return not any(cells.is_date(cell) or cells.is_number(cell) for cell in row) and any(
        cell.strip()
        and not re.search(r"\d", cell)
        and len(column) > 1
        and cells.mostly(lambda value: cells.is_id(value) or cells.is_date(value), column)
        for cell, column in zip(row, columns, strict=True)
    )
