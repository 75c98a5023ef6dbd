"""Keeps the items that spellings count as the same, whatever the order of loads."""

import logging
from typing import Any

from basketsql.storage.session import Session

log = logging.getLogger(__name__)


def register(session: Session, load_id: int, shape: dict[str, Any]) -> bool:
    """Store the source's `spellings` and make `staged_labels`.

    Returns whether any is other than its item's first, and so has to be recorded per purchase.
    """
    added = session.append("item_labels", "loading/new_labels", last_id=session.last_id("label"))
    if added:
        session.take_ids("label", added)
        resolve_names(session)
    session.create("staged_labels", "loading/staged_labels", **shape)
    session.execute(
        f"insert into load_labels select distinct {load_id}, label_id from staged_labels"
    )
    return bool(session.value("select bool_or(label_id <> item_id) from staged_labels"))


def warn_of_placeholder_code(session: Session) -> None:
    """Only an empty cell is missing, so a code such as NULL gathers unrelated products."""
    for code, name_count in session.run("loading/placeholder_codes"):
        log.warning(
            "The code %r has %s names, which count as one item. Empty those cells if it stands "
            "for no code, or give --item the column of names.",
            code,
            name_count,
        )


def resolve_names(session: Session) -> None:
    """Follow a change in which code a name has, in the stored receipts too."""
    if session.create("moved_labels", "loading/moved_labels"):
        session.run("loading/move_labels")
        session.run("loading/rebuild")


def refresh_items(session: Session) -> None:
    session.run("loading/refresh_items")
