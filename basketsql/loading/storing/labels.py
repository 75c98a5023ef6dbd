"""Keeps the items that spellings count as the same, whatever the order of loads."""

from basketsql.loading.staging import Staged
from basketsql.loading.storing import history
from basketsql.storage.session import Session, WorkTable
from basketsql.storage.templates import literal


def register(session: Session, staged: Staged) -> WorkTable:
    """Store the source's spellings, and give each with the item that it counts as."""
    last_id = session.last_id("label")
    [(added,)] = session.run("loading/items/new_labels", staged=staged, last_id=last_id)
    if added:
        session.take_ids("label", added)
        # Only a code beside a name can move another spelling, or be there to be borrowed.
        if last_id or len(staged.rows.item_columns) > 1:
            resolve_names(session)
    return session.make("staged_labels", "loading/items/staged_labels", staged=staged)


def resolve_names(session: Session) -> None:
    """Follow a change in which code a name has, in the stored receipts too."""
    moved = session.make("moved_labels", "loading/items/moved_labels")
    if not moved.rows:
        return
    session.execute(
        f"update item_labels set item_id = moved.item_id from {moved} as moved"
        " where item_labels.label_id = moved.label_id"
    )
    history.bring_back(session, session.make("revived", "loading/storing/revived", moved=moved))
    holders = f"""select transaction_id from transaction_items
        where coalesce(label_id, item_id) in (select label_id from {moved})
        union select transaction_id from unmerged_lines semi join {moved} using (label_id)
        where transaction_id in (select transaction_id from transactions)"""
    history.rebuild(session, session.make_as("rebuilt", holders))


def store_names(session: Session, names: dict[str, str]) -> None:
    """Names that a source gives its codes apart from its rows, which count as a catalog's."""
    session.execute(
        f"""merge into catalog_items using (
            select unnest({literal(list(names))}) as match_key,
                unnest({literal(list(names.values()))}) as name
        ) as given using (match_key)
        when matched then update set name = given.name
        when not matched then insert (match_key, name) values (given.match_key, given.name);
        update items set name = catalog.name from catalog_items as catalog
        where items.match_key = catalog.match_key and items.name <> catalog.name"""
    )
