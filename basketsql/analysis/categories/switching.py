"""What customers buy instead, from one trip to the next."""

from dataclasses import replace
from typing import NamedTuple

from basketsql.analysis.categories.shelf import Shelf
from basketsql.errors import BasketError
from basketsql.receipts import item_names
from basketsql.receipts.categories import category_named
from basketsql.storage.listing import Listing
from basketsql.storage.session import Session, WorkTable
from basketsql.storage.templates import render

# A trip with more of one category's items stocks a shop; it shows no choice among them.
LARGEST_TRIP = 100
# With no catalog, a shop of up to this many products counts as one category.
SMALL_SHOP = 100


class Moves(NamedTuple):
    # (from_id, to_id, customers, switches), for every switch.
    seen: WorkTable
    # (from_id, to_id, customers, switches, share, index, strength), for those beyond chance.
    judged: WorkTable


def switching(
    session: Session, shelf: Shelf, item: str | None = None, limit: int | None = None
) -> Listing:
    """The switches that chance does not explain: all, or those away from an item or category."""
    shelf = _ready(session, shelf)
    wanted = None if item is None else _item_ids(session, shelf, item)
    trip_lines = shelf.trip_lines(wanted)
    seen, judged = count_moves(session, trip_lines)
    session.free(trip_lines, seen)
    if wanted:
        judged = session.make_as("wanted_moves", f"from {judged} where from_id in ({wanted})")
    if not judged.rows:
        session.notify(
            "No switch stands out from chance. That takes five or more customers who go from one"
            " item to another; try a longer period, or --level with --in."
        )
    query = render("analysis/categories/switching", judged=judged, items=shelf.items, limit=limit)
    return Listing(query, judged.rows)


def count_moves(session: Session, trip_lines: object) -> Moves:
    """`trip_lines` is a relation of whole categories, as `Shelf.trip_lines` gives it."""
    trips = session.make("trips", "analysis/categories/trips", trip_lines=trip_lines)
    values = {"trips": trips, "largest_trip": LARGEST_TRIP}
    seen = session.make("moves", "analysis/categories/moves", **values)
    judged = session.make("judged", "analysis/categories/judged_moves", moves=seen, **values)
    session.free(trips)
    return Moves(seen, judged)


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
