"""Reads quantities and money, settling the decimal mark from all the values."""

from basketsql.errors import BasketError
from basketsql.storage.session import Session


def stage_numbers(
    session: Session,
    table: str,
    columns: dict[str, str],
    delimiter: str,
    asked: str | None,
    earlier: str | None,
) -> str | None:
    """Make `numbers`, one row per distinct text in each role. Returns the mark to remember.

    `columns` gives the header of each role, which is also a column of `table`.
    """
    session.create("number_readings", "loading/number_readings", table=table, roles=list(columns))
    evidence = {role: rest for role, *rest in session.run("loading/number_evidence")}
    shown = {role: set(marks) for role, (marks, _) in evidence.items()}
    shown_anywhere = set().union(*shown.values())
    comma_roles = []
    for role, (_, example) in evidence.items():
        if example is None:
            continue
        marks = (
            {asked} if asked else shown[role] or shown_anywhere or ({earlier} if earlier else set())
        )
        # Semicolons part the cells where the comma is the decimal mark.
        if not marks and "." in example and delimiter != ";":
            marks = {"point"}
        if len(marks) != 1:
            raise BasketError(
                f"In the column {columns[role]!r}, {example} could have decimals or thousands. "
                "Add --decimal point or --decimal comma."
            )
        if marks == {"comma"}:
            comma_roles.append(role)
    session.define("numbers", "loading/numbers", comma_roles=comma_roles)
    return asked or (shown_anywhere.pop() if len(shown_anywhere) == 1 else earlier)
