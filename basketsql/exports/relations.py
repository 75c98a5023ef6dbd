"""Hands a listing to the caller as a relation, and remembers what there is to say about it."""

from collections.abc import Callable
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from duckdb import DuckDBPyRelation

from basketsql.errors import OptionError
from basketsql.exports import saved
from basketsql.storage.file import DatabaseFile
from basketsql.storage.listing import Listing
from basketsql.storage.session import Session, explained_failures


@dataclass(frozen=True)
class About:
    """What a listing's rows do not show."""

    total: int
    """The rows that match, before any `limit`."""
    hidden: int
    """Further matching rows that only `all=True` gives."""
    notices: tuple[str, ...]
    """What the command line would print beside the rows."""


_told: WeakKeyDictionary[DuckDBPyRelation, tuple[Listing, list[str]]] = WeakKeyDictionary()


def relation_of(
    file: DatabaseFile,
    build: Callable[[Session], Listing | str],
    save: str | None = None,
    overwrite: bool = False,
) -> DuckDBPyRelation:
    """The result of the listing that `build` returns, kept as saved.NAME if a name is given."""

    def built(session: Session) -> Listing:
        listing = build(session)
        return Listing(listing) if isinstance(listing, str) else listing

    if save is None:
        with explained_failures():
            session = file.read()
            listing = built(session)
            return remembered(session.connection.sql(listing.query), listing, session.notices)
    with file.write() as session:
        saved.require_free_name(session, save, overwrite)
        listing = built(session)
        kept = saved.save(session, save, listing.query)
        listing = listing._replace(total=listing.counted())
    session.notify(f"Saved as the table saved.{save}.")
    return remembered(file.read().connection.sql(kept), listing, session.notices)


def remembered(
    relation: DuckDBPyRelation, listing: Listing, notices: list[str]
) -> DuckDBPyRelation:
    _told[relation] = listing, notices
    return relation


def about(relation: DuckDBPyRelation) -> About:
    if relation not in _told:
        raise OptionError("Give a listing as basketsql returned it, before any step of your own.")
    listing, notices = _told[relation]
    with explained_failures():
        total = listing.counted()
    return About(len(relation) if total is None else total, listing.hidden, tuple(notices))
