"""Works out what each line's numbers and flags come to: units, money, and whether it is void."""

import re

from basketsql.errors import BasketError
from basketsql.loading.columns.mapping import NUMBER_ROLES, Mapping
from basketsql.loading.sources.table import Table
from basketsql.loading.staging.numbers import stage_numbers
from basketsql.loading.staging.rows import Rows
from basketsql.storage.session import Session, WorkTable


def stage_figures(
    session: Session, rows: Rows, table: Table, mapping: Mapping, asked_mark: str | None
) -> tuple[WorkTable, str | None]:
    """One row per distinct combination of figures, and the decimal mark to remember."""
    columns = ", ".join(rows.figure_columns)
    written = session.make_as("written_figures", f"select distinct {columns} from {rows.mentions}")
    headers = {
        role: table.header[mapping.roles[role]] if role in mapping.roles else "a cell"
        for role in rows.among(*NUMBER_ROLES)
    }
    numbers, mark, is_rate_percent = None, mapping.decimal, False
    if headers:
        numbers, mark = stage_numbers(session, written, headers, table.delimiter, asked_mark, mark)
        is_rate_percent = _is_rate_percent(session, numbers, headers.get("discount_rate"))
        if "discount" not in mapping.chosen:
            _refuse_doubtful_discounts(session, numbers, headers)
    is_discount_chosen = not {"discount", "discount_rate"}.isdisjoint(mapping.chosen)
    figures = session.make(
        "figures",
        "loading/staging/figures",
        rows=rows,
        written=written,
        numbers=numbers,
        number_roles=list(headers),
        headers=headers,
        is_rate_percent=is_rate_percent,
        is_amount_gross="amount" in mapping.chosen and is_discount_chosen,
    )
    return figures, mark


def _is_rate_percent(session: Session, numbers: WorkTable, header: str | None) -> bool:
    query = f"select bool_or(value > 1 or '%' in text) from {numbers} where role = 'discount_rate'"
    return bool(header and (re.search("(?i)%|percent|pct", header) or session.value(query)))


def _refuse_doubtful_discounts(
    session: Session, numbers: WorkTable, headers: dict[str, str]
) -> None:
    """A column called just Discount holds rates in some exports, and money in others."""
    header = headers.get("discount", "")
    is_used = "amount" not in headers and headers.keys() & {"price", "gross"}
    query = f"""select count(distinct value) >= 3 and max(abs(value)) < 1
        and not bool_or(regexp_matches(text, '[%\\p{{Sc}}]'))
        from {numbers} where role = 'discount' and value <> 0"""
    if is_used and header.lower() in ("discount", "discounts") and session.value(query):
        raise BasketError(
            f"Every value of {header!r} is below 1, so it could be money or a rate. "
            f"Add --discount {header} or --discount-rate {header}."
        )
