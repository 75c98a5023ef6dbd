"""Keeps the items that spellings count as the same, whatever the order of loads."""

from basketsql.loading.staging import Staged
from basketsql.loading.storing import history
from basketsql.storage.session import Session, WorkTable


def register(session: Session, staged: Staged, load_id: int) -> WorkTable:
    """Store the source's spellings, and give each with the item that it counts as."""
    if len(staged.rows.item_columns) > 1:
        _warn_of_placeholder_code(session, staged.spellings)
    last_id = session.last_id("label")
    [(added,)] = session.run("loading/storing/new_labels", staged=staged, last_id=last_id)
    if added:
        session.take_ids("label", added)
        resolve_names(session)
    labels = session.make("staged_labels", "loading/storing/staged_labels", staged=staged)
    session.execute(
        f"insert into load_labels (load_id, label_id) select distinct {load_id}, label_id"
        f" from {labels}"
    )
    return labels


def resolve_names(session: Session) -> None:
    """Follow a change in which code a name has, in the stored receipts too."""
    moved = session.make("moved_labels", "loading/storing/moved_labels")
    if moved.rows:
        session.run("loading/storing/move_labels", moved=moved)
        holders = f"""select transaction_id from transaction_items
            where coalesce(label_id, item_id) in (select label_id from {moved})
            union select transaction_id from unmerged_lines semi join {moved} using (label_id)
            where transaction_id in (select transaction_id from transactions)"""
        history.rebuild(session, session.make_as("rebuilt", holders))


def refresh_items(session: Session) -> None:
    session.run("loading/storing/refresh_items")


def _warn_of_placeholder_code(session: Session, spellings: WorkTable) -> None:
    """Only an empty cell is missing, so a code such as NULL gathers unrelated products."""
    for code, name_count in session.execute(
        f"""select min(code), count(distinct name_key) as names from {spellings}
        where code_key in ('null', 'none', 'nan', 'na', 'n/a', '#n/a', '\\n', '-', '0')
        group by code_key having names > 1"""
    ):
        session.notify(
            f"The code {code!r} has {name_count} names, which count as one item. Empty those cells"
            " if it stands for no code, or give --item the column of names.",
            is_warning=True,
        )
