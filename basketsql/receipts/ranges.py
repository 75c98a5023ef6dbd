"""Which items are of one range, such as the colours of a bag or the flavours of a yogurt."""

from basketsql.storage.session import Session
from basketsql.storage.templates import render


def range_level(session: Session) -> str | None:
    """The finest level that says what kind of thing a product is, if the catalog has one."""
    level: str | None = session.value(render("receipts/range_level"))
    return level


def finest_level(session: Session) -> str | None:
    """As `range_level`, however many categories it has."""
    level: str | None = session.value(render("receipts/range_level", most_ranges=10**9))
    return level


def ranges_of(items: str) -> str:
    """A query with one row an item, for the macro `names.same_range`.

    `items` is a relation of (item_id, name, match_key, level).
    """
    return render("receipts/ranges", items=items)
