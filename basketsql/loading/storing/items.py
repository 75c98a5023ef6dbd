"""Keeps the table `items` in step with the purchases, touching only the rows that change."""

from basketsql.loading import cells, headers
from basketsql.storage.session import Session
from basketsql.text import some_of


def refresh(session: Session, after_id: int = 0, after_load: int = 0) -> None:
    """With `after_id`, nothing has happened but that receipts were added above it."""
    chosen = session.make(
        "chosen_items",
        "loading/items/chosen",
        after_id=after_id,
        after_load=after_load,
        not_product=not_product_pattern(),
    )
    if chosen.rows or not after_id:
        session.run("loading/items/store", chosen=chosen, is_whole=not after_id)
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
    others = session.column(query)
    found = []
    if others:
        found.append(f"Counted, but marked as no product: {some_of(others, 12)}")
    if have_only_codes(session):
        found.append("The items have only codes; `basketsql catalog FILE` adds their names")
    return found


def have_only_codes(session: Session) -> bool:
    some = session.execute("select code, name from items limit 100")
    return bool(some) and all(code == name and cells.is_id(code) for code, name in some)
