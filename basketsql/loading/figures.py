"""Works out what each line's numbers and flags come to: units, money, and whether it is void."""

from basketsql.errors import BasketError
from basketsql.loading import numbers
from basketsql.loading.mapping import NUMBER_ROLES, Mapping
from basketsql.loading.table import Table
from basketsql.storage.session import Session
from basketsql.storage.templates import render


def stage_figures(
    session: Session, table: Table, mapping: Mapping, columns: list[str], decimal: str | None
) -> None:
    """Make `figures` from these columns of `source_lines`."""
    session.create_as("written_figures", f"select distinct {', '.join(columns)} from source_lines")
    headers = {
        role: table.header[mapping.roles[role]] if role in mapping.roles else "a cell"
        for role in NUMBER_ROLES
        if role in columns
    }
    if headers:
        mapping.decimal = numbers.stage_numbers(
            session, "written_figures", headers, table.delimiter, decimal, mapping.decimal
        )
    if "discount" not in mapping.chosen:
        _refuse_doubtful_discounts(session, headers)
    is_discount_chosen = not {"discount", "discount_rate"}.isdisjoint(mapping.chosen)
    session.create(
        "figures",
        "loading/figures",
        figure_columns=columns,
        number_roles=list(headers),
        headers=headers,
        is_rate_percent=_is_rate_percent(session, headers.get("discount_rate")),
        is_amount_gross="amount" in mapping.chosen and is_discount_chosen,
    )


def _is_rate_percent(session: Session, header: str | None) -> bool:
    if header is None:
        return False
    return any(word in header.lower() for word in ("%", "percent", "pct")) or bool(
        session.value(
            "select bool_or(value > 1 or contains(text, '%')) "
            "from numbers where role = 'discount_rate'"
        )
    )


def _refuse_doubtful_discounts(session: Session, headers: dict[str, str]) -> None:
    """A column called just Discount holds rates in some exports, and money in others."""
    header = headers.get("discount", "")
    is_used = "amount" not in headers and headers.keys() & {"price", "gross"}
    is_vague = header.lower() in ("discount", "discounts")
    if is_used and is_vague and session.value(render("loading/discounts_look_like_rates")):
        raise BasketError(
            f"Every value of {header!r} is below 1, so it could be money or a rate. "
            f"Add --discount {header} or --discount-rate {header}."
        )
