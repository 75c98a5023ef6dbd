"""What headers say about their columns, by known_columns.toml and header_words.toml."""

import re
import tomllib
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from itertools import product
from typing import Any

from basketsql.errors import BasketError
from basketsql.text import as_list, did_you_mean, some_of

# The label of a row that sums up, rules off or signs off a report. Both Python and DuckDB run this
# pattern.
TOTAL_ROW = (
    r"(?i)^\s*((grand|sub|report)[ -]?)?(totals?|sum|summe|gesamt|gesamtsumme|totaal|totale)"
    r"(\s*:.*|\s+[(a-z].*)?\s*$|^\s*(end of |(report )?(generated|exported|printed)\b)"
    r"|^\s*(page \d|\(?\d+ (rows?|records?)\b|---[-+]*\s*$|record\(s\) downloaded|seller id ?:)"
    r"|^\s*(итого|всего|razem|toplam|合计|总计|合計|総計|합계)\s*:?\s*$"
)


# What a path's first steps may be called: order_line/product, orders.date.
_CONTAINER = r"(?i)^((sales?|order|invoice|pos|transaction)?[ _]?(line|item|)s?[/.])+(?=\D)"
# A data frame's index.
NAMELESS = r"|Unnamed: 0|__index_level_0__"
_EXPORT_FACTS = {
    "signature",
    "levels",
    "date_order",
    "has_quotes",
    "sales",
    "unpaid",
    "is_rate_percent",
}


@dataclass(frozen=True)
class Export:
    """A known program's export, as it appears in one file."""

    name: str
    columns: dict[str, int]
    levels: list[int]


@lru_cache(maxsize=2**16)
def header_key(header: str) -> str:
    """Stored loads are found by a hash of these, so this must stay as it is."""
    text = unicodedata.normalize("NFKD", header).casefold()
    return re.sub(r"[\W_]", "", text.replace("#", "no").replace("%", "percent"))


def fit(header: str, role: str) -> int | None:
    """How well a header names a role: 0 is best, and None is not at all."""
    return _fits(header).get(role)


def ranked_columns(header: list[str], role: str) -> list[tuple[int, int]]:
    """(fit, position) of each column whose header names the role, best first."""
    fits = ((fit(text, role), position) for position, text in enumerate(header))
    return sorted((rank, position) for rank, position in fits if rank is not None)


def role_of(header: str) -> str | None:
    return next(iter(_fits(header)), None)


def is_kind(header: str, kind: str) -> bool:
    """Whether a header is of a kind that a section [other] lists."""
    pattern, combinations = known()["other"].get(kind), _words()["other"].get(kind, "")
    return any(
        (pattern and re.fullmatch(pattern, key)) or _meanings(key) & _combinations(combinations)
        for key in _keys(header)
    )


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

    def found(texts: str | list[str]) -> list[int]:
        return [positions[key] for key in map(header_key, as_list(texts)) if key in positions]

    for name, export in known()["exports"].items():
        if all(map(found, export["signature"])):
            roles = export.keys() - _EXPORT_FACTS
            columns = {
                role: found(export[role])[0]
                for role in export
                if role in roles and found(export[role])
            }
            if "receipt" in columns and columns.keys() & {"code", "name"}:
                return Export(name, columns, found(export.get("levels", [])))
    return None


def export_fact(export: str | None, fact: str, default: Any = None) -> Any:
    return known()["exports"].get(export, {}).get(fact, default)


def is_own_output(header: list[str]) -> bool:
    return any(set(names) <= set(header) for names in known()["output"]["signatures"])


def position_of(column: str, header: list[str]) -> int | None:
    """The column that a user means: by its header in any case or spacing, or by its number."""
    for key in (str.strip, header_key, lambda text: _keys(text)[-1]):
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
def known(name: str = "known_columns") -> dict[str, Any]:
    text = files("basketsql.loading").joinpath(f"{name}.toml").read_text(encoding="utf-8")
    return tomllib.loads(text)


@lru_cache(maxsize=2**16)
def _keys(header: str) -> tuple[str, ...]:
    """The header whole, and without a table's name, a path's first steps or a unit after it."""
    if len(header) > 200:
        return (header_key(header),)
    inner = re.fullmatch(r".*\S\[(.*)\]", header)
    if inner and not re.fullmatch(r"(?!SKU|QTY|ID)[A-Z]{2,3}|\W+|kg", inner[1]):
        bare = inner[1]
    else:
        bare = re.sub(_CONTAINER, "", re.sub(r"[(\[\uff08][^%]*[)\]\uff09]\s*$", "", header))
    return tuple(dict.fromkeys([header_key(header), header_key(bare)]))


@lru_cache(maxsize=2**16)
def _fits(header: str) -> dict[str, int]:
    """A listed header fits a little better than its words would."""
    fits: dict[str, int] = {}
    keys = [key for key in _keys(header) if key and not key.isdecimal()]
    for key in keys:
        for role, patterns in known()["roles"].items():
            for rank, pattern in enumerate(patterns):
                if re.fullmatch(pattern, key):
                    fits.setdefault(role, 2 * rank)
    for key in [] if fits else keys:
        if meanings := _meanings(key):
            for role, ranks in _words()["roles"].items():
                for rank, combinations in enumerate(ranks):
                    if meanings & _combinations(combinations):
                        fits.setdefault(role, 2 * rank + 1)
    return fits


@lru_cache(maxsize=2**16)
def _meanings(key: str) -> frozenset[frozenset[str]]:
    """Each way to split the key into known words, as the set of what they mean."""
    if not key:
        return frozenset([frozenset()])
    words, key = _meaning_of_words(), key.replace("\u0131", "i")
    return frozenset(
        (rest | {words[key[:end]]}) - {"filler"}
        for end in range(1, len(key) + 1 if len(key) < 60 else 0)
        if key[:end] in words
        for rest in _meanings(key[end:])
    )


@cache
def _combinations(text: str) -> set[frozenset[str]]:
    found: set[frozenset[str]] = set()
    for combination in filter(None, text.split("|")):
        choices = [(word[:-1], "") if word[-1] == "?" else (word,) for word in combination.split()]
        found.update(frozenset(filter(None, words)) for words in product(*choices))
    return found


@cache
def _meaning_of_words() -> dict[str, str]:
    return {
        word: meaning
        for meaning, words in _words()["words"].items()
        for word in re.sub(r"[^\w\s]", "", unicodedata.normalize("NFKD", words)).split()
    }


def _words() -> dict[str, Any]:
    return known("header_words")
