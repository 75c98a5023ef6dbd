"""What --where and --by can name: a receipt's columns, its customer's attributes and its time.

Users name some of these columns, so no other query may mix them with names of ours.
"""

from basketsql.errors import BasketError
from basketsql.receipts.scope import TIME_SEGMENTS
from basketsql.receipts.source import LOADED, Source
from basketsql.storage.session import Session
from basketsql.storage.templates import identifier, render


def receipt_columns(session: Session) -> str:
    """A relation: `transactions`, and a column for each attribute whose name is not taken."""
    taken = {name.casefold() for name in session.column_names("transactions")}
    attributes = [
        name
        for name in session.column("select distinct attribute from customer_attributes order by 1")
        if name.casefold() not in taken
    ]
    if not attributes:
        return "transactions"
    return f"({render('receipts/with_attributes', attributes=attributes)})"


def segments_of(session: Session, by: str, source: Source = LOADED) -> str:
    """A query of (transaction_id, segment, sort_key) for the receipts that have a segment.

    Spellings that differ only in letter case have one `sort_key`, and are one segment.
    """
    relation = receipt_columns(session) if source == LOADED else source.transactions
    columns = session.column_names(relation)[3:] if source == LOADED else ["store"]
    column = next((name for name in columns if name.casefold() == by.casefold()), None)
    if column is None and by.lower() not in TIME_SEGMENTS:
        raise BasketError(
            f"Cannot split by {by!r}. Choose from {', '.join([*columns, *TIME_SEGMENTS])}, "
            "or load another column with --keep."
        )
    return render(
        "receipts/segments",
        dialect=source.dialect,
        columns=relation,
        column=column and (identifier(column) if source == LOADED else column),
        part=None if column else by.lower(),
    )
