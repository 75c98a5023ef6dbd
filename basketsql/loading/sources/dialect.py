"""Finds a text file's delimiter, header and titles from its first rows."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterator

from basketsql.loading import cells, headers, lists
from basketsql.loading.cells import Rows

# Where two fit equally the rarer mark wins, since commas also stand in names and prices.
DELIMITERS = ("\t", ";", "|", ",")
TITLE_ROWS = 30
_COMMENT = re.compile(r'(?i)"?sep=.?"?\s*$|[#%]+\s|@[a-z_]+(=|\s*$)')


def split_rows(lines: list[str], delimiter: str, has_quotes: bool = True) -> Iterator[list[str]]:
    if delimiter == " ":
        return (line.split() for line in lines)
    if not has_quotes:
        return (line.rstrip("\r\n").split(delimiter) for line in lines)
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def find_delimiter(lines: list[str], named: Collection[str]) -> str:
    if declared := re.fullmatch(r'(?i)"?sep=(.)"?\s*', lines[0]):
        return declared[1]
    if lists.are_bracketed([line.strip() for line in lines if line.strip()]):
        return "\t"  # Any mark that leaves each list in one cell.
    data = "".join(line for line in lines if not _COMMENT.match(line))
    if present := [mark for mark in DELIMITERS if mark in data]:
        return max(present, key=lambda mark: _delimiter_evidence(lines, mark, named))
    is_one_column = headers.is_kind(lines[0], "item_list") or lines[0].startswith('"')
    return "," if is_one_column else " "


def has_quotes(lines: list[str], delimiter: str) -> bool:
    """In some tab-separated formats a quote is plain text, and every line is a whole row."""
    if delimiter != "\t" or '"' in lines[0]:
        return True
    export = headers.known_export(lines[0].rstrip("\r\n").split("\t"))
    if export and not headers.export_fact(export.name, "has_quotes", True):
        # Unless a spreadsheet has saved it since.
        return any(re.search(r'\t"[^\t]*""[^\t]*"[\t\r\n]', line) for line in lines)
    is_even = len({line.count("\t") for line in lines if line.strip()}) == 1
    return not (
        is_even and lines[0].count("\t") and len(list(split_rows(lines, "\t"))) < len(lines)
    )


def count_type_rows(rows: Rows) -> int:
    """Orange writes each column's type under the header, and its flags under that."""
    types = {"d", "c", "s", "t", "discrete", "continuous", "string", "time", "basket"}
    flags = {"", "class", "meta", "ignore", "weight", "c", "m", "i", "w"}
    has_types = len(rows) > 2 and len(rows[0]) > 1 and set(rows[0]) <= types
    return 2 if has_types and set(rows[0]) - {"t"} and set(rows[1]) <= flags else 0


def find_header(rows: Rows, named: Collection[str]) -> int | None:
    """The header's place among the first rows, or None. What stands above it is a title."""
    filled = [at for at, row in enumerate(rows) if cells.filled_width(row)]
    if not filled or _starts_with_basket([rows[at] for at in filled], named):
        return None
    if filled[0] == 0 and count_type_rows(rows[1:]):
        return 0
    best = max(filled[:TITLE_ROWS], key=lambda at: _known_names(rows[at], named))
    if _known_names(rows[best], named) > 1 and _names_key_column(rows, best, named):
        return best

    # Titles are narrower than the table, but so are some baskets: only a typed table has them.
    widths = Counter(len(rows[at]) for at in filled)
    usual_width = max(widths, key=lambda width: (widths[width], width))
    wide = [at for at in filled if cells.filled_width(rows[at]) >= min(usual_width, 2)]
    for at in dict.fromkeys(filled[:1] + wide[:1]):
        if _names_key_column(rows, at, named) and len(rows[at]) >= usual_width:
            return at
        if _stands_out(rows[at], [rows[later] for later in filled if later > at]):
            return at
    return None


def count_titles(rows: Rows) -> int:
    """How many rows stand above the data of a file that has no header.

    Any row could be a basket, so a title is a comment, or a phrase that a blank row sets apart.
    """
    texts = [" ".join(row).strip() for row in rows]
    comments = next((at for at, text in enumerate(texts) if not _COMMENT.match(text)), 0)
    gaps = [at for at in range(1, len(texts) - 1) if not texts[at] and texts[at + 1]]
    if len(gaps) != 1 or gaps[0] > 5:
        return comments
    above, below = rows[: gaps[0]], rows[gaps[0] :]
    phrases = {row[0] for row in above if cells.filled_width(row)}
    is_title = all(cells.filled_width(row) < 2 for row in above) and " " in "".join(phrases)
    return gaps[0] + 1 if is_title and not _recur(phrases, below) else comments


def _delimiter_evidence(lines: list[str], mark: str, named: Collection[str]) -> tuple[int, float]:
    """First the known headers that it gives, then the rows that it splits, above all evenly."""
    rows = [row for row in split_rows(lines[:200], mark) if any(row)]
    widths = Counter(len(row) for row in rows if len(row) > 1)
    names = max((_known_names(row, named) for row in rows[:TITLE_ROWS] if row[1:]), default=0)
    is_even = max(widths.values(), default=0) >= 0.9 * len(rows)
    return names if names > 1 else 0, widths.total() * (1.5 if is_even else 1)


def _starts_with_basket(rows: Rows, named: Collection[str]) -> bool:
    """A product may be called like a column, but its neighbours are bought again."""
    first, below = rows[0], rows[1:]
    unknown = {cell for cell in first[:100] if cell.strip() and not _known_names([cell], named)}
    words = {cell for cell in unknown if not cells.is_number(cell) and not cells.is_flag(cell)}
    is_bought_again = any(words & set(row) for row in below if row != first)
    if not is_bought_again or any(_known_names(row, named) > 2 for row in rows[:TITLE_ROWS]):
        return False
    is_ragged = sum(len(row) == len(first) for row in below) < 0.8 * len(below)
    is_title = cells.filled_width(first) < 2
    return not is_title and (is_ragged or _known_names(first, named) < 2)


def _known_names(row: list[str], named: Collection[str]) -> int:
    return sum(
        headers.header_key(cell) in named
        or headers.role_of(cell) is not None
        or headers.is_kind(cell, "numbered_item")
        for cell in row[:100]
        if len(cell) < 60 and not cell.isdecimal()
    )


def _names_key_column(rows: Rows, at: int, named: Collection[str]) -> bool:
    """Dates and types are groceries too, so a header must name a receipt or an item."""
    row = rows[at][:100]
    numbered = [cell for cell in row if headers.is_kind(cell, "numbered_item")]
    if headers.count_up(numbered[:2]) and not _recur(set(numbered), rows[at + 1 :]):
        return True
    return any(
        headers.header_key(cell) in named
        or headers.role_of(cell) in ("receipt", "code", "name")
        or headers.is_kind(cell, "item_list")
        for cell in row
    ) or bool(headers.known_export(row))


def _recur(texts: set[str], rows: Rows) -> bool:
    """Items come again further down; a header comes again only whole, between other rows."""
    as_a_whole = [texts <= set(row) for row in rows if texts & set(row)]
    is_every_row = len(as_a_whole) == sum(map(any, rows))
    return bool(as_a_whole) and (not all(as_a_whole) or len(texts) == 1 or is_every_row)


def _stands_out(row: list[str], below: Rows) -> bool:
    """Whether an unknown first row is of another kind than the rows under it."""
    if not below or sum(len(other) == len(row) for other in below) < 0.8 * len(below):
        return False
    columns = [cells.values_at(below[:200], at) for at in range(len(row))]
    holds_flags = list(map(cells.holds_flags, columns))

    # A data frame without names numbers its columns from 0, after a nameless index.
    numbers = row if row[0] else row[1:]
    if numbers == [str(number) for number in range(len(numbers))]:
        return all(holds_flags[1:]) or not cells.mostly(cells.is_number, columns[-1] or columns[0])
    if headers.are_placeholders(row) and not row[0].isdecimal():
        return not _recur(set(row), below)

    over_flags = [cell for cell, is_over in zip(row, holds_flags, strict=True) if is_over]
    has_flags = any(cells.mostly(cells.is_flag, column) for column in columns)
    is_matrix = has_flags and len(over_flags) >= max(2, len(row) - 1)
    if is_matrix and not all(map(cells.is_flag, over_flags)):
        return True
    has_values = any(cells.is_date(cell) or cells.is_number(cell) for cell in row)
    return not has_values and any(map(_is_word_over_ids, row, columns))


def _is_word_over_ids(cell: str, column: list[str]) -> bool:
    is_word = bool(cell.strip()) and not re.search(r"\d", cell)
    holds_ids = cells.mostly(lambda value: cells.is_id(value) or cells.is_date(value), column)
    return is_word and holds_ids and len(column) > 1
