"""Cells that list a basket's items."""

import re

from basketsql.loading import cells
from basketsql.loading.doubts import Doubt

# The quantity before an item, as in "2x tea". Both Python and DuckDB run this pattern.
COUNT_PREFIX = r"^\s*(\d+) ?[x\xd7] +"


def has_marks(cell: str) -> bool:
    return re.search(r"[,;|\n\[{]", cell) is not None


def are_bracketed(values: list[str]) -> bool:
    """Lists as JSON, Python, PostgreSQL or R writes them; not just names or ids in brackets."""
    brackets = re.compile(r"""(?s)\[[^\[\]]*\]|\[\s*["'].*["']\s*\]|\{.*\}""")
    has_members = any(re.search(r""",|^\[\s*(["']|\d+\])""", value) for value in values)
    return has_members and cells.mostly(brackets.fullmatch, values)


def separator(values: list[str]) -> str:
    """Commas also stand inside names, so any rarer mark that is used much goes first."""
    uses = {mark: sum(mark in value for value in values) for mark in "|;\n,"}
    if not any(uses.values()):
        are_numbers = cells.mostly(lambda value: value.replace(" ", "").isdecimal(), values)
        return " " if are_numbers else ","
    return next(mark for mark, count in uses.items() if count >= uses[","] / 2 and count)


def has_counts(values: list[str]) -> bool:
    return cells.mostly(lambda value: re.match(COUNT_PREFIX, value), values)


def refuse_doubtful(header: str, values: list[str]) -> None:
    """Names may hold commas too, but their pieces do not recur as a list's do."""
    pieces = [piece.strip() for value in values for piece in re.split("[,;|]", value)]
    has_many = len(values) > 2 and len(pieces) >= 1.5 * len(values)
    if has_many and len(set(pieces)) < 0.8 * len(pieces):
        raise Doubt(
            f"Each receipt has one row, and {header!r} seems to list its items. "
            "Add --layout baskets if it does, or --layout lines if each cell is one item.",
            layout="baskets",
        )
