"""Finds levels and categories of the item hierarchy by what a user typed."""

from typing import NamedTuple

from basketsql.errors import BasketError, OptionError
from basketsql.storage.session import Session
from basketsql.storage.templates import render
from basketsql.text import did_you_mean, some_of


class Category(NamedTuple):
    level: str
    name: str

    def __str__(self) -> str:
        return f"{self.level}={self.name}"

    @property
    def products(self) -> str:
        """A query of its products' `item_id`."""
        return render("receipts/category_products", level=self.level, name=self.name)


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


def category_named(session: Session, text: str) -> Category | None:
    """`text` is LEVEL=NAME, or a name alone, which means the broadest category of that name."""
    rows = session.run("receipts/match_category", typed=text)
    return Category(*rows[0]) if rows else None


def find_category(session: Session, text: str) -> Category:
    """The category that --in names."""
    if found := category_named(session, text):
        return found
    level, is_split, name = text.partition("=")
    if not is_split:
        names = session.column("select distinct level || '=' || category from catalog_categories")
        advice = did_you_mean(text, names) if names else " `basketsql catalog` adds categories."
        raise OptionError(f"--in takes a category as LEVEL=VALUE; not {text!r}.{advice}")
    level = find_level(session, level)
    query = "select distinct category from catalog_categories where level = ?"
    offers = did_you_mean(name.strip(), session.column(query, [level]))
    raise BasketError(f"There is no {level} {name.strip()!r}.{offers}")
