"""What the cells of a sample look like."""

import itertools
import re
from collections.abc import Callable

Rows = list[list[str]]

# How each month's name starts in Dutch, French, German, Italian, Portuguese and Spanish, where
# that is not as in English. Both Python and DuckDB run these patterns.
OTHER_MONTHS = {
    "jan": "jän|ene|gen",
    "feb": "f[eé]v",
    "mar": "mär|maer|mrz|mrt|maa",
    "apr": "avr|abr",
    "may": "mai|mei|mag",
    "jun": "juin|giu",
    "jul": "juil|lug",
    "aug": "ao[uû]|ago",
    "sep": "set",
    "oct": "okt|ott|out",
    "dec": "dez|déc|dic",
}
_MONTH = rf"(nov|{'|'.join([*OTHER_MONTHS, *OTHER_MONTHS.values()])})[^\W\d]*\.?"
_DATE = re.compile(
    rf"(?i)(\d{{1,4}}([-/.])\d{{1,2}}\2\d{{1,4}}|\d{{1,2}}\.?[- ]{_MONTH}[- ]\d\d+"
    rf"|{_MONTH}( \d{{1,2}},? \d{{4}}|-\d\d-\d\d+)|\d{{4}}[年년] ?\d\d?[月월] ?\d\d?[日일])"
    r"([T ,].*)?"
)
# What programs write for an empty cell.
MISSING = ["null", "none", "nan", "nat", "na", "n/a", "\\n", "-", "--", "<na>", "not available"]
# A spreadsheet's failed formula. Both Python and DuckDB run this pattern.
ERROR = r"#(N/A|(DIV/0|REF|VALUE|NUM|NULL|SPILL|CALC)!|NAME\?)"
# Ids that stand for "we do not know who".
NO_CUSTOMER = [
    *MISSING,
    *("-1", "guest", "anonymous", "anon", "unknown", "walk-in", "walk in", "walkin", "cash"),
    *(
        "no customer",
        "non-member",
        "#n/a",
        "gast",
        "invitado",
        "anonimo",
        "anonyme",
        "umum",
        "散客",
    ),
]
_SIGNS = {"€": "EUR", "£": "GBP", "₹": "INR", "₽": "RUB", "₺": "TRY", "₩": "KRW", "R$": "BRL"}
_SIGNS |= {"US$": "USD", "C$": "CAD", "CA$": "CAD", "A$": "AUD", "AU$": "AUD", "MX$": "MXN"}
TRUE_CELLS = ["1", "1.0", "true", "t", "yes", "y", "x", "wahr", "vrai"]
FALSE_CELLS = ["0", "0.0", "false", "f", "no", "n", "falsch", "faux", "?", "-", "nan", "na", ""]


def values_at(rows: Rows, position: int) -> list[str]:
    """A column's cells, without the empty ones."""
    cells = (row[position].strip() for row in rows if position < len(row))
    return [cell for cell in cells if cell]


def mostly(test: Callable[[str], object], values: list[str]) -> bool:
    """Tolerates a total row or a damaged one."""
    return bool(values) and sum(bool(test(value)) for value in values) >= 0.8 * len(values)


def is_date(cell: str) -> bool:
    return _DATE.fullmatch(cell) is not None


def is_clock(cell: str) -> bool:
    return re.match(r"\d{1,2}:\d\d", cell) is not None


def is_number(cell: str) -> bool:
    return re.fullmatch(r"[-+(]?[$€£]?[\d.,]*\d\)?", cell) is not None


def number(cell: str) -> float | None:
    """Near enough to compare columns; the stored value is read in SQL, from the whole column."""
    if len(cell) > 40:
        return None
    match = re.fullmatch(r"[^\w(-]*([-(]?)(?:[A-Z]{0,3}\W+|Rp)?([\d.,]*\d)\W*[^\W\d]{0,3}", cell)
    if not match:
        return None
    whole, _, decimals = match[2].replace(",", ".").rpartition(".")
    is_grouping = len(decimals) == 3 and ("." in whole or ("," in cell and "." not in cell))
    digits = whole.replace(".", "") + ("." if whole and not is_grouping else "") + decimals
    return float(
        match[1].replace("(", "-") + (digits if match[2][0].isdecimal() else f".{decimals}")
    )


def currency_code(sign: str) -> str:
    return _SIGNS.get(sign.upper(), sign.upper())


def is_missing(cell: str) -> bool:
    return not cell.strip() or cell.strip().lower() in MISSING


def have_points(values: list[str]) -> bool:
    """Whether these are whole numbers that a data frame wrote as 17850.0."""
    filled = [value for value in values if not is_missing(value)]
    return bool(filled) and all(re.fullmatch(r"\d+\.0", value) for value in filled)


def is_id(cell: str) -> bool:
    """A whole number, perhaps with letters: 17, T0017, 9f3a-77."""
    return re.fullmatch(r"#?[\w/-]*\d[\w/-]*", cell) is not None


def is_flag(cell: str) -> bool:
    return cell.lower() in TRUE_CELLS or cell.lower() in FALSE_CELLS


def holds_flags(values: list[str]) -> bool:
    """An empty column does too: it is an item that nobody bought."""
    return not values or mostly(is_flag, values)


def are_all_bits(rows: Rows) -> bool:
    return all(cell.strip().lower() in ("0", "1", "true", "false") for row in rows for cell in row)


def is_grouped(values: list[str]) -> bool:
    """Whether values repeat, and only side by side, as receipt numbers do."""
    changes = sum(value != previous for previous, value in itertools.pairwise(values))
    return len(values) > len(set(values)) == changes + 1


def filled_width(row: list[str]) -> int:
    """A row's length without its empty cells at the end."""
    return max((at + 1 for at, cell in enumerate(row) if cell.strip()), default=0)
