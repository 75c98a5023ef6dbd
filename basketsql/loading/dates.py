"""Reads a source's dates and times, settling the order of day and month from the whole column."""

import re

import duckdb

from basketsql.errors import BasketError, OptionError
from basketsql.loading.cells import OTHER_MONTHS
from basketsql.loading.mapping import Mapping
from basketsql.storage.session import Session
from basketsql.storage.templates import literal

ORDERS = ("dmy", "mdy", "ymd")


class AmbiguousDatesError(BasketError):
    """Another file of the same load may yet settle the order."""


def stage_timestamps(session: Session, mapping: Mapping, has_time: bool, asked: str | None) -> None:
    """Make `timestamps`, one row per distinct date and time. `mapping` remembers the format."""
    earlier = mapping.date_format
    date_format = None
    if asked:
        date_format = _understood(session, asked)
        mapping.chosen = sorted({*mapping.chosen, "date_format"})
    elif earlier not in ("dmy", "mdy"):
        date_format = earlier
    pattern = None if date_format in ORDERS else date_format
    session.create("date_parts", "loading/date_parts", has_time=has_time)
    session.create(
        "day_readings",
        "loading/day_readings",
        day_pattern=pattern and re.sub(r"[\sT,]*%-?[HIT].*", "", pattern),
        other_months=OTHER_MONTHS,
        is_order_given="date_format" in mapping.chosen,
    )
    mapping.date_format = date_format or _settled_order(session, earlier)
    order = mapping.date_format if mapping.date_format in ORDERS else "dmy"
    session.create(
        "timestamps", "loading/timestamps", order=order, pattern=pattern, has_time=has_time
    )


def _settled_order(session: Session, earlier: str | None) -> str | None:
    [(day_first, month_first, example)] = session.run("loading/date_evidence")
    if day_first != month_first:
        return "dmy" if day_first > month_first else "mdy"
    if example is None or earlier:
        return earlier
    raise AmbiguousDatesError(
        f"Dates such as {example} could have the day or the month first. "
        "Add --date-format dmy or --date-format mdy."
    )


def _understood(session: Session, asked: str) -> str:
    """An order, from dmy or DD/MM/YYYY; or else a strptime pattern."""
    order = "".join(dict.fromkeys(re.findall("[dmy]", re.split(r"(?i)[\sT]h", asked)[0].lower())))
    if "%" not in asked and order in ORDERS and re.fullmatch(r"(?i)[dmyhst\W]+", asked):
        return order
    try:
        session.execute(f"select try_strptime('', {literal(asked)})")
    except duckdb.Error:
        pass
    else:
        if "%" in asked:
            return asked
    raise OptionError(
        f"--date-format takes dmy, mdy, ymd or a pattern such as %d/%m/%Y; not {asked!r}."
    )
