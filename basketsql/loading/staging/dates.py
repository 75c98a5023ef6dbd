"""Reads a source's dates and times, settling the order of day and month from the whole column."""

import re
from dataclasses import replace
from datetime import datetime

import duckdb

from basketsql.errors import OptionError
from basketsql.loading.cells import MISSING, OTHER_MONTHS
from basketsql.loading.columns.mapping import Mapping
from basketsql.loading.doubts import AmbiguousDates
from basketsql.loading.staging.rows import Rows
from basketsql.storage.session import Session, WorkTable
from basketsql.storage.templates import literal

ORDERS = ("dmy", "mdy", "ymd")
# How many days from the stored ones a file may lie, and still take their order for granted.
NEAR_DAYS = 14
MONTH_DAYS = 31


def stage_timestamps(
    session: Session, rows: Rows, receipt_parts: str, mapping: Mapping, asked: str | None
) -> tuple[WorkTable, Mapping]:
    """One row per distinct date and time, and the mapping with the format to remember."""
    earlier = mapping.date_format
    date_format = None if earlier in ("dmy", "mdy") else earlier
    if asked:
        date_format = _understood(session, asked)
        mapping = replace(mapping, chosen=sorted({*mapping.chosen, "date_format"}))
    pattern = None if date_format in ORDERS else date_format
    parts = session.make(
        "date_parts", "loading/staging/date_parts", rows=rows, parts=receipt_parts, missing=MISSING
    )
    readings = _day_readings(session, parts, pattern, "date_format" in mapping.chosen)
    date_format = date_format or _settled_order(session, readings, mapping)
    order = date_format if date_format in ORDERS else "dmy"
    values = {"rows": rows, "parts": parts, "readings": readings, "pattern": pattern}
    timestamps = session.make("timestamps", "loading/staging/timestamps", order=order, **values)
    return timestamps, replace(mapping, date_format=date_format)


def _day_readings(
    session: Session, parts: WorkTable, pattern: str | None, is_order_given: bool
) -> WorkTable:
    """The patterns for every other spelling take a tenth of a small load, so ISO days skip them."""
    is_iso = f"select bool_and(regexp_full_match(day_text, '\\d{{4}}-\\d\\d-\\d\\d')) from {parts}"
    if not pattern and session.value(is_iso):
        orders = "try_strptime(day_text, '%Y-%m-%d') as dmy, dmy as mdy, dmy as ymd"
        return session.make_as("day_readings", f"select distinct day_text, {orders} from {parts}")
    return session.make(
        "day_readings",
        "loading/staging/day_readings",
        parts=parts,
        day_pattern=pattern and re.sub(r"[\sT,]*%-?[HIT].*", "", pattern),
        other_months=OTHER_MONTHS,
        is_order_given=is_order_given,
    )


def _settled_order(session: Session, readings: WorkTable, mapping: Mapping) -> str | None:
    [(day_first, month_first, example, *ends)] = session.execute(
        "select count(dmy), count(mdy), min(day_text) filter (where dmy is distinct from mdy),"
        f" min(dmy), max(dmy), min(mdy), max(mdy) from {readings}"
    )
    earlier = mapping.date_format
    if day_first != month_first:
        return "dmy" if day_first > month_first else "mdy"
    if example is None:
        return earlier

    ranges = {"dmy": ends[:2], "mdy": ends[2:]}
    [stored] = session.execute("select min(occurred_at), max(occurred_at) from transactions")
    spans = {order: (last - first).days for order, (first, last) in ranges.items()}
    gaps = {
        order: _days_between(*days, *stored) if earlier else 0 for order, days in ranges.items()
    }
    likeliest = min(ranges, key=lambda order: (spans[order] > MONTH_DAYS - 5, gaps[order]))
    unlike = ""
    if earlier in ranges:
        other = "dmy" if earlier == "mdy" else "mdy"
        is_scattered = spans[earlier] > MONTH_DAYS - 5 > spans[other]
        # The user's word holds until the other order fits better; a found one, only nearby.
        reach = gaps[other] if "date_format" in mapping.chosen else min(gaps[other], MONTH_DAYS)
        if not is_scattered and gaps[earlier] <= max(NEAR_DAYS, reach):
            return earlier
        unlike = f", and do not follow on in the order of earlier files, {earlier}"
    raise AmbiguousDates(
        f"Dates such as {example} could have the day or the month first{unlike}. "
        "Add --date-format dmy or --date-format mdy.",
        date_format=likeliest,
    )


def _days_between(
    first: datetime, last: datetime, stored_first: datetime | None, stored_last: datetime | None
) -> int:
    if stored_first is None or stored_last is None:
        return 0
    return max((first - stored_last).days, (stored_first - last).days, 0)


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
