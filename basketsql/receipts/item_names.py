"""Finds items by what a user typed: a code or a name, in any letter case."""

from collections.abc import Sequence

from basketsql.errors import BasketError
from basketsql.storage.session import Session
from basketsql.storage.templates import render
from basketsql.text import did_you_mean, some_of


def matching_ids(
    session: Session, items: str, texts: Sequence[str], patterns: bool = False
) -> list[list[int]]:
    """For each text, the ids that it means in the relation `items`: by code, or else by name."""
    rows = session.run(
        "receipts/match_items",
        items=items,
        texts=list(texts),
        patterns=patterns,
        has_labels=any(text.rstrip().endswith(")") for text in texts),
    )
    found: dict[int, list[int]] = dict(rows)
    return [found.get(place, []) for place in range(1, len(texts) + 1)]


def find_items(
    session: Session, items: str, texts: Sequence[str], patterns: bool = False
) -> list[list[int]]:
    """As matching_ids, but every text has to mean something."""
    found = matching_ids(session, items, texts, patterns) if texts else []
    for text, ids in zip(texts, found, strict=True):
        if not ids:
            raise unknown_item(session, items, text)
    return found


def find_one_each(session: Session, items: str, texts: Sequence[str]) -> list[int]:
    found = find_items(session, items, texts)
    for text, ids in zip(texts, found, strict=True):
        if len(ids) > 1:
            codes = session.column(
                f"select distinct code from {items} where item_id in ? order by code", [ids]
            )
            raise BasketError(
                f"Several items are called {text!r}; give one of their codes: {some_of(codes)}."
            )
    return list(dict.fromkeys(ids[0] for ids in found))


def unknown_item(session: Session, items: str, text: str) -> BasketError:
    nearest = session.column(render("receipts/nearest_items", items=items, text=text))
    return BasketError(f"There is no item {text!r}.{did_you_mean(text, nearest)}")
