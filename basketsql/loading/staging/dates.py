"""Reads a source's dates and times, settling the order of day and month from the whole column."""

import re
from dataclasses import replace

import duckdb

from basketsql.errors import BasketError, OptionError
from basketsql.loading.cells import OTHER_MONTHS
from basketsql.loading.columns.mapping import Mapping
from basketsql.loading.staging.rows import Rows
from basketsql.storage.session import Session, WorkTable
from basketsql.storage.templates import literal

ORDERS = ("dmy", "mdy", "ymd")


class AmbiguousDatesError(BasketError):
    """Another file of the same load may yet settle the order."""


def stage_timestamps(
    session: Session, rows: Rows, mapping: Mapping, asked: str | None
) -> tuple[WorkTable, Mapping]:
    """One row per distinct date and time, and the mapping with the format to remember."""
    earlier = mapping.date_format
    date_format = None if earlier in ("dmy", "mdy") else earlier
    if asked:
        date_format = _understood(session, asked)
        mapping = replace(mapping, chosen=sorted({*mapping.chosen, "date_format"}))
    pattern = None if date_format in ORDERS else date_format
    parts = session.make("date_parts", "loading/staging/date_parts", rows=rows)
    readings = session.make(
        "day_readings",
        "loading/staging/day_readings",
        parts=parts,
        day_pattern=pattern and re.sub(r"[\sT,]*%-?[HIT].*", "", pattern),
        other_months=OTHER_MONTHS,
        is_order_given="date_format" in mapping.chosen,
    )
    date_format = date_format or _settled_order(session, readings, earlier)
    order = date_format if date_format in ORDERS else "dmy"
    values = {"rows": rows, "parts": parts, "readings": readings, "pattern": pattern}
    timestamps = session.make("timestamps", "loading/staging/timestamps", order=order, **values)
    return timestamps, replace(mapping, date_format=date_format)


def _settled_order(session: Session, readings: WorkTable, earlier: str | None) -> str | None:
    [(day_first, month_first, example)] = session.execute(
        "select count(dmy), count(mdy), min(day_text) filter (where dmy is distinct from mdy)"
        f" from {readings}"
    )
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
