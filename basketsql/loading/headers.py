"""What headers say about their columns, by the table in known_columns.toml."""

import re
import tomllib
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from basketsql.errors import BasketError
from basketsql.text import as_list, did_you_mean, some_of

# The label of a row that sums up, rules off or signs off a report. Both Python and DuckDB run this
# pattern.
TOTAL_ROW = (
    r"(?i)^\s*((grand|sub|report)[ -]?)?(totals?|sum|summe|gesamt|gesamtsumme|totaal|totale)"
    r"(\s*:.*|\s+[(a-z].*)?\s*$|^\s*(end of |(report )?(generated|exported|printed)\b)"
    r"|^\s*(page \d|\(?\d+ (rows?|records?)\b|---[-+]*\s*$)"
)


@dataclass(frozen=True)
class Export:
    """A known program's export, as it appears in one file."""

    name: str
    columns: dict[str, int]
    date_order: str | None


@lru_cache(maxsize=2**16)
def header_key(header: str) -> str:
    text = unicodedata.normalize("NFKD", header).casefold()
    return re.sub(r"[\W_]", "", text.replace("#", "no").replace("%", "percent"))


def fit(header: str, role: str) -> int | None:
    """How well a header names a role: 0 is best, and None is not at all."""
    keys = {header_key(header), header_key(re.sub(r"[(\[][^%]*[)\]]\s*$", "", header))}
    for rank, pattern in enumerate(_known()["roles"][role]):
        if any(re.fullmatch(pattern, key) for key in keys):
            return rank
    return None


def ranked_columns(header: list[str], role: str) -> list[tuple[int, int]]:
    """(fit, position) of each column whose header names the role, best first."""
    fits = ((fit(text, role), position) for position, text in enumerate(header))
    return sorted((rank, position) for rank, position in fits if rank is not None)


def role_of(header: str) -> str | None:
    return next((role for role in _known()["roles"] if fit(header, role) is not None), None)


def is_kind(header: str, kind: str) -> bool:
    """Whether a header is of a kind that the section [other] lists."""
    return re.fullmatch(_known()["other"][kind], header_key(header)) is not None


def columns_of_kind(header: list[str], kind: str) -> list[int]:
    return [at for at, text in enumerate(header) if is_kind(text, kind)]


def number_in(header: str) -> str:
    return re.sub(r"\D", "", header).lstrip("0") or "0"


def count_up(header: list[str]) -> bool:
    """Whether the numbers in two or more headers run up from 0 or 1."""
    numbers = list(map(number_in, header))
    return len(header) > 1 and any(
        numbers == [str(start + at) for at in range(len(header))] for start in (0, 1)
    )


def are_placeholders(header: list[str]) -> bool:
    """Whether a program made these names up for columns that had none."""
    return all(is_kind(text, "placeholder") for text in header) and count_up(header)


def known_export(header: list[str]) -> Export | None:
    positions = {header_key(text): position for position, text in reversed(list(enumerate(header)))}
    for name, export in _known()["exports"].items():
        if all(header_key(text) in positions for text in export["signature"]):
            columns = {
                role: positions[header_key(text)]
                for role, texts in export.items()
                if role in _known()["roles"]
                for text in reversed(as_list(texts))
                if header_key(text) in positions
            }
            return Export(name, columns, export.get("date_order"))
    return None


def position_of(column: str, header: list[str]) -> int | None:
    """The column that a user means: by its header in any case or spacing, or by its number."""
    for key in (str.strip, header_key):
        matches = [at for at, text in enumerate(header) if key(column) and key(text) == key(column)]
        if len(matches) > 1:
            numbers = " or ".join(str(at + 1) for at in matches)
            raise BasketError(f"Several columns are called {column!r}; give its number, {numbers}.")
        if matches:
            return matches[0]
    return int(column) - 1 if column.isdecimal() and 1 <= int(column) <= len(header) else None


def require_position(column: str, header: list[str]) -> int:
    position = position_of(column, header)
    if position is None:
        raise BasketError(
            f"There is no column {column!r}.{did_you_mean(column, header)} {list_columns(header)}"
        )
    return position


def list_columns(header: list[str]) -> str:
    return f"The columns are: {some_of((text[:40] for text in header if text), 60)}."


@cache
def _known() -> dict[str, Any]:
    text = files("basketsql.loading").joinpath("known_columns.toml").read_text(encoding="utf-8")
    return tomllib.loads(text)
