"""Changes stored receipts: sets them aside, brings them back, and works them out again.

Each change to a stored receipt's items, place or customer raises the counter 'revision'. While that
stands still, receipts have only been added.
"""

from basketsql.loading.storing import kept
from basketsql.storage.session import Session, WorkTable

_ALL_CUSTOMERS = """select customer from transactions
    union select customer from replaced_transactions
    union select value from stated_values where field = 'customer'"""


def revise(session: Session) -> None:
    session.take_ids("revision")


def set_aside(session: Session, receipts: WorkTable, replaced_by: int | None) -> None:
    if receipts.rows:
        values = {"receipts": receipts, "columns": kept.aside_names(session)}
        session.run("loading/storing/set_aside", replaced_by=replaced_by, **values)
        revise(session)


def bring_back(session: Session, receipts: WorkTable) -> None:
    """They have no purchases until they are rebuilt."""
    if receipts.rows:
        columns = kept.aside_names(session)
        session.run("loading/storing/bring_back", receipts=receipts, columns=columns)


def rebuild(session: Session, receipts: WorkTable) -> None:
    """A receipt left with no purchase is set aside, since a later change may give it one."""
    if receipts.rows:
        session.run("loading/storing/rebuild", receipts=receipts)
        session.run("loading/storing/apply_amounts", receipts=receipts)
        emptied = f"from {receipts} anti join transaction_items using (transaction_id)"
        set_aside(session, session.make_as("emptied", emptied), None)
        revise(session)


def apply_statements(session: Session, values: WorkTable, amounts: WorkTable) -> None:
    """Store what the loads now say of these fields of receipts, and of these receipts' money."""
    if amounts.rows:
        session.run("loading/storing/apply_amounts", receipts=amounts)
    columns = {name.lower(): aside for name, aside in kept.aside_names(session).items()}
    for field in session.column(f"select distinct field from {values}"):
        if field.lower() not in columns:
            continue  # The user has dropped that column.
        template, common = "loading/storing/apply_values", {"changed": values, "field": field}
        aside = columns[field.lower()]
        session.run(template, table="replaced_transactions", column=aside, **common)
        if session.run(template, table="transactions", column=field, **common)[0][0]:
            revise(session)


def take_back(session: Session, load_id: int) -> None:
    own = f"where load_id = {load_id:d}"
    customers = session.make_as("earlier_customers", _ALL_CUSTOMERS)
    values = session.make_as(
        "stated_fields", f"select transaction_id, field from stated_values {own}"
    )
    amounts = session.make_as("stated_money", f"select transaction_id from stated_amounts {own}")
    if session.run("loading/storing/unload", load_id=load_id)[0][0]:
        revise(session)
    apply_statements(session, values, amounts)
    returning = session.make("returning_receipts", "loading/storing/returning")
    bring_back(session, returning)
    rebuild(session, returning)
    session.run("loading/storing/forget", customers=customers, all_customers=_ALL_CUSTOMERS)
