"""Keeps the table `items` in step with the purchases, touching only the rows that change."""

from dataclasses import asdict, dataclass

from basketsql.loading import cells, headers
from basketsql.storage.session import Session
from basketsql.storage.templates import render
from basketsql.text import some_of


@dataclass(frozen=True)
class Append:
    """Since these ids, nothing has happened but that receipts were added."""

    after_id: int
    after_load: int
    # Whether each of their lines gave a purchase.
    is_all_bought: bool


def refresh(session: Session, append: Append | None = None) -> None:
    query = render(
        "loading/items/chosen",
        is_append=append is not None,
        not_product=not_product_pattern(),
        **asdict(append or Append(0, 0, is_all_bought=False)),
    )
    if append and not append.after_load:
        session.run("loading/items/store", chosen=f"(\n{query}\n)", is_whole=False, has_items=False)
        return
    chosen = session.make_as("chosen_items", query)
    if chosen.rows or not append:
        session.run("loading/items/store", chosen=chosen, is_whole=not append, has_items=True)
    session.free(chosen)


def not_product_pattern() -> str:
    patterns = [text for kind in headers.known("not_products").values() for text in kind]
    price = r"(\pS?[\d.,]+ ?(p|c|%)?)?"
    return rf"{price} ?({'|'.join(patterns)})[ (-]*{price}\)?"


def notes(session: Session, after_load: int) -> list[str]:
    """What to tell about the items of the later loads."""
    theirs = f"""select item_id from item_labels
        where label_id in (select label_id from load_labels where load_id > {after_load})"""
    query = f"select name from items where not is_product and item_id in ({theirs}) order by 1"
    has_others = session.value("select not bool_and(is_product) from items")
    others = session.column(query) if has_others else []
    found = []
    if others:
        found.append(f"Counted, but marked as no product: {some_of(others, 12)}")
    if have_only_codes(session):
        found.append("The items have only codes; `basketsql catalog FILE` adds their names")
    return found


def have_only_codes(session: Session) -> bool:
    some = session.execute("select code, name from items limit 100")
    return bool(some) and all(code == name and cells.is_id(code) for code, name in some)
