"""What customers buy instead, from one trip to the next."""

from dataclasses import replace
from functools import cache

from basketsql.analysis.categories.moves import Moves
from basketsql.analysis.categories.shelf import Shelf
from basketsql.errors import BasketError
from basketsql.receipts import item_names
from basketsql.receipts.categories import category_named
from basketsql.storage.listing import Listing
from basketsql.storage.session import Session, WorkTable
from basketsql.storage.templates import render

# With no catalog, a shop of up to this many products counts as one category.
SMALL_SHOP = 100


def switching(
    session: Session, shelf: Shelf, item: str | None = None, limit: int | None = None
) -> Listing:
    """The switches that chance does not explain: all, or those away from an item or category."""
    shelf = _ready(session, shelf)
    wanted = None if item is None else _item_ids(session, shelf, item)
    moves = Moves(shelf, wanted)

    def all_judged() -> WorkTable:
        judged = moves.judged()
        query = f"from {judged} where from_id in ({wanted})"
        return session.make_as("wanted_moves", query) if wanted else judged

    strongest = moves.strongest(limit) if limit and not wanted else None
    judged = strongest or all_judged()
    if not judged.rows:
        session.notify(
            "No switch stands out from chance. That takes five or more customers who go from one"
            " item to another; try a longer period, or --level with --in."
        )
    query = render("analysis/categories/switching", judged=judged, items=shelf.items, limit=limit)
    if strongest:
        return Listing(query, cache(lambda: all_judged().rows))
    moves.free()
    return Listing(query, judged.rows)


def _ready(session: Session, shelf: Shelf) -> Shelf:
    if not shelf.has_trips:
        missing = "date" if shelf.has_customers else "customer"
        raise BasketError(
            f"Switching follows customers from trip to trip, and these receipts have no {missing}s."
            f" Load them with --{missing} COLUMN."
        )
    if shelf.has_categories:
        return shelf
    if shelf.level:
        raise BasketError(
            f"Say in which category each {shelf.level} competes: add --in LEVEL=VALUE."
        )
    if shelf.items.rows > SMALL_SHOP:
        raise BasketError(
            "Switching is within a category, and there are none. Add them with"
            " `basketsql catalog FILE --level COLUMN`."
        )
    session.notify("There are no categories, so the whole shop counts as one.", is_warning=True)
    items = session.make_as(
        "shelf_items", f"select * replace (1 as category_id) from {shelf.items}"
    )
    return replace(shelf, items=items)


def _item_ids(session: Session, shelf: Shelf, text: str) -> str:
    is_product = bool(item_names.matching_ids(session, "items", [text])[0])
    category = category_named(session, text)
    if category and (shelf.level or not is_product):
        products = category.products
    else:
        products = str(item_names.find_one_each(session, "items", [text])[0])
    query = f"select item_id from {shelf.products} where product_id in ({products})"
    if session.value(query) is None:
        reason = f"is not in {shelf.within}" if shelf.within else "is no product, or is left out"
        raise BasketError(f"{text!r} {reason}.")
    return query
