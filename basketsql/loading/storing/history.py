"""Sets stored receipts aside, brings them back, and works their purchases out again."""

from basketsql.errors import BasketError
from basketsql.storage.session import Session, WorkTable
from basketsql.storage.templates import identifier

_RESERVED = ("transaction_id", "receipt", "occurred_at", "store", "customer")


def set_aside(session: Session, receipts: WorkTable, replaced_by: int | None) -> None:
    session.run("loading/storing/set_aside", receipts=receipts, replaced_by=replaced_by)


def rebuild(session: Session, receipts: WorkTable) -> None:
    """A receipt left with no purchase is set aside, since a later change may give it one."""
    session.run("loading/storing/rebuild", receipts=receipts)
    emptied = f"from {receipts} anti join transaction_items using (transaction_id)"
    set_aside(session, session.make_as("emptied", emptied), None)


def take_back(session: Session, load_id: int) -> None:
    session.run("loading/storing/unload", load_id=load_id)
    returning = session.make("returning_receipts", "loading/storing/returning")
    session.run("loading/storing/bring_back", receipts=returning)
    rebuild(session, returning)
    session.run("loading/storing/forget")


def add_kept_columns(session: Session, names: list[str]) -> None:
    taken = {*_RESERVED, "load_id", "replaced_by_load_id"}
    for name in names:
        if name.lower() in taken or not name:
            raise BasketError(
                f"A kept column cannot be called {name!r}. Rename it in the file, or give it to "
                "--store or --customer if it is one of those."
            )
        taken.add(name.lower())
        for table in ("transactions", "replaced_transactions"):
            column, comment = identifier(name), "'Kept from the source with --keep.'"
            session.execute(f"alter table {table} add column if not exists {column} varchar")
            session.execute(f"comment on column {table}.{column} is {comment}")
