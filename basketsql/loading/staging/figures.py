"""Works out what each line's numbers and flags come to: units, money, and whether it is void."""

import re

from basketsql.loading.columns.mapping import NUMBER_ROLES, Mapping
from basketsql.loading.columns.money import rate_doubt
from basketsql.loading.headers import export_fact, fit, is_kind
from basketsql.loading.sources.table import Table
from basketsql.loading.staging.numbers import stage_numbers
from basketsql.loading.staging.rows import Rows
from basketsql.loading.staging.statuses import Statuses
from basketsql.storage.session import Session, WorkTable


def stage_figures(
    session: Session,
    rows: Rows,
    table: Table,
    mapping: Mapping,
    statuses: Statuses,
    asked_mark: str | None,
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
        if "discount" in headers and "discount" not in {*mapping.chosen, *mapping.proven}:
            _refuse_doubtful_discounts(session, numbers, table, mapping)
    named = mapping.roles.keys() & set(mapping.chosen)
    is_amount_gross = "amount" in named and not named.isdisjoint({"discount", "discount_rate"})
    figures = session.make(
        "figures",
        "loading/staging/figures",
        rows=rows,
        written=written,
        numbers=numbers,
        number_roles=list(headers),
        headers=headers,
        is_rate_percent=export_fact(mapping.export, "is_rate_percent", is_rate_percent),
        statuses=statuses,
        is_called_net=fit(headers.get("amount", ""), "amount") in (0, 1) and not is_amount_gross,
        is_amount_gross=is_amount_gross,
    )
    return figures, mark


def _is_rate_percent(session: Session, numbers: WorkTable, header: str | None) -> bool:
    query = f"select bool_or(value > 1 or '%' in text) from {numbers} where role = 'discount_rate'"
    return bool(header and (re.search("(?i)%|percent|pct", header) or session.value(query)))


def _refuse_doubtful_discounts(
    session: Session, numbers: WorkTable, table: Table, mapping: Mapping
) -> None:
    """For a column whose sample showed no discounts to judge."""
    at = mapping.roles["discount"]
    query = f"""select count(distinct value) >= 3 and max(abs(value)) < 1
        and not bool_or(regexp_matches(text, '[%\\p{{Sc}}]'))
        from {numbers} where role = 'discount' and value <> 0"""
    is_used = mapping.roles.keys() & {"price", "gross"} and not mapping.export
    if is_used and is_kind(table.header[at], "vague_discount") and session.value(query):
        raise rate_doubt(table.header, at)
