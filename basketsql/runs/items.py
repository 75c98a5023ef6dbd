"""Finds a run's items by what a user typed: an item's code or name, or a category's."""

from collections.abc import Sequence

from basketsql.receipts import item_names
from basketsql.receipts.categories import Category, category_named, find_category
from basketsql.runs.record import RunRecord
from basketsql.storage.session import Session
from basketsql.storage.templates import render


def ids_in(session: Session, run: RunRecord, category: Category) -> list[int]:
    """The run's frequent items that are, or hold, a product of the category."""
    return session.column(render("runs/items_in", run=run, category=category._asdict()))


def ids_within(session: Session, run: RunRecord, within: str) -> list[int]:
    """As `ids_in`, for the text of --in."""
    category = find_category(session, within)
    if not (ids := ids_in(session, run, category)):
        _say_not_frequent(
            session, f"Nothing in {category} is", "--in LEVEL=VALUE` studies one category"
        )
    return ids


def ids_named(session: Session, run: RunRecord, texts: Sequence[str]) -> list[list[int]]:
    """For each text, the frequent items that it means, if any."""
    found = item_names.matching_ids(session, run.items, texts) if texts else []
    return [
        ids or _other_meaning(session, run, text) for text, ids in zip(texts, found, strict=True)
    ]


def _other_meaning(session: Session, run: RunRecord, text: str) -> list[int]:
    category = category_named(session, text)
    if category and (ids := ids_in(session, run, category)):
        return ids
    if not category and (run.level or not item_names.matching_ids(session, "items", [text])[0]):
        raise item_names.unknown_item(session, run.items, text)
    _say_not_frequent(session, f"{text!r} is not", "--with ITEM` studies one item")
    return []


def _say_not_frequent(session: Session, subject: str, remedy: str) -> None:
    session.notify(
        f"{subject} frequent in this run; `basketsql mine {remedy} at a lower support.",
        is_warning=True,
    )
