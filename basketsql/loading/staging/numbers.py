"""Reads quantities and money, settling the decimal mark from all the values."""

from basketsql.loading.cells import MISSING
from basketsql.loading.doubts import Doubt
from basketsql.storage.session import Session, WorkTable
from basketsql.storage.templates import literal


def stage_numbers(
    session: Session,
    table: WorkTable,
    columns: dict[str, str],
    delimiter: str,
    asked: str | None,
    earlier: str | None,
) -> tuple[WorkTable, str | None]:
    """One row per distinct text in each role, with its value; and the mark to remember.

    `columns` gives the header of each role, which is also a column of `table`.
    """
    template = "loading/staging/number_readings"
    readings = session.make(
        "number_readings", template, table=table, roles=list(columns), missing=MISSING
    )
    found = session.run("loading/staging/number_evidence", readings=readings)
    evidence = {role: rest for role, *rest in found}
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
            raise Doubt(
                f"In the column {columns[role]!r}, {example} could have decimals or thousands. "
                "Add --decimal point or --decimal comma.",
                decimal="comma" if delimiter == ";" else "point",
            )
        if marks == {"comma"}:
            comma_roles.append(role)
    numbers = session.make_as(
        "numbers",
        f"""select role, text, cast(case when list_contains({literal(comma_roles)}, role)
            then coalesce(with_comma, with_point) else coalesce(with_point, with_comma)
        end as decimal(18, 6)) as value, value is null and not is_missing as is_unreadable
        from {readings}""",
    )
    return numbers, asked or (shown_anywhere.pop() if len(shown_anywhere) == 1 else earlier)
