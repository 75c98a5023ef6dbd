"""Finds a level of the item hierarchy by what a user typed."""

from basketsql.errors import BasketError
from basketsql.storage.session import Session
from basketsql.text import some_of


def find_level(session: Session, name: str) -> str:
    levels: list[str] = session.column(
        "select distinct level from catalog_categories order by level"
    )
    for level in levels:
        if level.casefold() == name.strip().casefold():
            return level
    known = (
        f"The levels are: {some_of(levels, 20)}."
        if levels
        else "Add one with `basketsql catalog FILE --level COLUMN`."
    )
    raise BasketError(f"There is no level {name!r}. {known}")
