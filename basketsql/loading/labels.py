"""Keeps the items that spellings count as the same, whatever the order of loads."""

from basketsql.storage.session import Session


def register(session: Session, load_id: int, item_columns: list[str]) -> bool:
    """Store the source's `spellings` and make `staged_labels`.

    Returns whether any is other than its item's first, and so has to be recorded per purchase.
    """
    added = session.append("item_labels", "loading/new_labels", last_id=session.last_id("label"))
    if added:
        session.take_ids("label", added)
        resolve_names(session)
    session.create("staged_labels", "loading/staged_labels", item_columns=item_columns)
    session.execute(
        f"insert into load_labels select distinct {load_id}, label_id from staged_labels"
    )
    return bool(session.value("select bool_or(label_id <> item_id) from staged_labels"))


def resolve_names(session: Session) -> None:
    """Follow a change in which code a name has, in the stored receipts too."""
    if session.create("moved_labels", "loading/moved_labels"):
        session.run("loading/move_labels")
        session.run("loading/rebuild")


def refresh_items(session: Session) -> None:
    session.run("loading/refresh_items")
