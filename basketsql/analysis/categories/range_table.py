"""The range table: what each item sells, who buys it, and what they would buy without it."""

from collections.abc import Sequence
from typing import Any

from basketsql.analysis.categories.moves import Moves
from basketsql.analysis.categories.shelf import Shelf
from basketsql.errors import BasketError, OptionError
from basketsql.storage.listing import Listing
from basketsql.storage.session import Session, WorkTable
from basketsql.text import did_you_mean

# A share among fewer customers says more about them than about the item.
FEWEST_CUSTOMERS = 10

_SALES = ("code", "name", "category", "receipts", "units", "revenue", "margin", "discount_share")
_HABITS = ("customers", "penetration", "repeat_rate", "rebuy_days", "loyal_share", "sales_at_risk")
_BASKETS = ("rest_of_basket", "alone_share")
_ALTERNATIVES = ("alternatives", "alternative_codes", "alternatives_basis")
_SORTABLE = (*_SALES, *_HABITS, *_BASKETS)
_LOYALTY = ("loyal_share", "sales_at_risk", *_ALTERNATIVES)


def range_table(
    session: Session,
    shelf: Shelf,
    sort: str | None = None,
    ascending: bool = False,
    limit: int | None = None,
) -> Listing:
    """Largest first; names from A to Z. Only the rows that are shown get the costly columns."""
    sort = sort and _sort_column(sort)
    sales = shelf.make("sales", lines=shelf.lines(is_merged=False), is_grouped=bool(shelf.level))
    missing = _missing(session, shelf, sales)
    if sort in missing:
        raise BasketError(f"Cannot sort by {sort}. {missing[sort]}")
    for remedy in dict.fromkeys(missing.values()):
        names = [
            name for name in missing if missing[name] == remedy and name not in _ALTERNATIVES[1:]
        ]
        session.notify(f"No {', '.join(names)}. {remedy}")

    size = "receipts" if "revenue" in missing else "revenue"
    sort = sort or size
    direction = "asc" if ascending or sort in _SALES[:3] else "desc"
    order = f"order by {sort} {direction} nulls last, {size} {direction} nulls last, name, code"
    spend = "quantity" if "revenue" in missing else "amount"
    table, shown = sales, None
    if limit and limit < sales.rows:
        if sort in _HABITS:
            table = _with_habits(shelf, table, None, spend, [sort])
        if sort in _BASKETS:
            table = _with_baskets(shelf, table, None)
        first = f"select item_id from {table} {order} limit {limit}"
        table = session.make_as("shown", f"from {sales} where item_id in ({first})")
        shown = f"select item_id from {table}"
    table = _with_baskets(shelf, table, shown)
    if shelf.has_customers:
        table = _with_habits(shelf, table, shown, spend, [n for n in _HABITS if n not in missing])
        if shelf.can_switch:
            table = _with_alternatives(shelf, table, sales, shown)
    columns = [name for name in (*_SORTABLE, *_ALTERNATIVES) if name not in missing]
    if not shelf.has_categories:
        columns.remove("category")
    return Listing(f"select {', '.join(columns)} from {table} {order}", sales.rows)


def _sort_column(text: str) -> str:
    name = text.strip().lower().replace("-", "_").replace(" ", "_")
    if name not in _SORTABLE:
        raise OptionError(
            f"Cannot sort by {text!r}.{did_you_mean(name, _SORTABLE)} Choose from:"
            f" {', '.join(_SORTABLE)}."
        )
    return name


def _missing(session: Session, shelf: Shelf, sales: WorkTable) -> dict[str, str]:
    """The columns that the data cannot give, each with what would give it."""
    [(amounts, costs, discounts)] = session.execute(
        f"select count(revenue), count(margin), count(discount_share) from {sales}"
    )
    needs = [
        (amounts, ("revenue", "margin", "rest_of_basket"), "Load with --amount or --price."),
        (costs, ("margin",), "Add costs with `basketsql catalog FILE --cost COLUMN`."),
        (discounts, ("discount_share",), "Load with --discount."),
        (shelf.has_customers, (*_HABITS, *_ALTERNATIVES), "Load with --customer."),
        (shelf.has_trips, ("rebuy_days", *_ALTERNATIVES), "Load with --date."),
        (
            shelf.has_categories,
            _LOYALTY,
            "Name one category with --in."
            if shelf.level
            else "Add categories with `basketsql catalog FILE --level COLUMN`.",
        ),
        (amounts, ("sales_at_risk",), "Load with --amount or --price."),
    ]
    missing: dict[str, str] = {}
    for is_there, names, remedy in needs:
        for name in () if is_there else names:
            missing.setdefault(name, remedy)
    return missing


def _with_baskets(shelf: Shelf, table: WorkTable, shown: str | None) -> WorkTable:
    return shelf.make(
        "baskets",
        table=table,
        lines=shelf.lines(shown),
        left_out=shelf.left_out,
        is_part=bool(shown or shelf.within or not shelf.receipts.is_all),
    )


def _with_habits(
    shelf: Shelf, table: WorkTable, shown: str | None, spend: str, columns: Sequence[str]
) -> WorkTable:
    wanted: dict[str, Any] = {
        "with_trips": "repeat_rate" in columns or "rebuy_days" in columns,
        "with_loyalty": any(name in _LOYALTY for name in columns),
    }
    trip_lines = shelf.trip_lines(shown, spend, is_merged=wanted["with_trips"])
    buying = shelf.make("buying", batches=trip_lines, fewest=FEWEST_CUSTOMERS, **wanted)
    return shelf.make("habits", table=table, buying=buying, visits=shelf.visits, **wanted)


def _with_alternatives(
    shelf: Shelf, table: WorkTable, sales: WorkTable, shown: str | None
) -> WorkTable:
    moves = Moves(shelf, shown)
    table = shelf.make(
        "alternatives", table=table, sales=sales, moves=moves.seen, judged=moves.judged()
    )
    moves.free()
    return table
