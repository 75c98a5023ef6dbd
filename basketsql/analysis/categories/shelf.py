"""What a review is about: some receipts, and the products or categories under review."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from basketsql.errors import BasketError
from basketsql.receipts.categories import Category, find_category
from basketsql.receipts.choosing import Receipts
from basketsql.receipts.ranges import finest_level, range_level
from basketsql.receipts.vocabulary import Items, Vocabulary, choose_items
from basketsql.storage.session import Session, WorkTable
from basketsql.storage.templates import literal, render
from basketsql.text import counted, some_of

# A category of more ranges than this, of which a receipt holds two or more on average, is a
# department: its products do not replace each other.
MOST_RANGES_IN_ONE = 12
VISITS_IN_BATCH = 400_000
# Each batch reads all purchases.
MOST_BATCHES = 12


@dataclass(frozen=True)
class Shelf:
    session: Session
    receipts: Receipts
    within: Category | None
    level: str | None
    excluded: tuple[str, ...]
    # (product_id, item_id, unit_cost)
    products: WorkTable
    # (item_id, code, name, category, category_id, finest_key), where `name` is the label.
    items: WorkTable
    # The products that are in no basket's count: excluded ones, and what is no product.
    left_out: list[int]
    has_customers: bool
    # Whether customers' receipts have dates.
    has_trips: bool
    has_categories: bool

    @property
    def can_switch(self) -> bool:
        return self.has_trips and self.has_categories

    @cached_property
    def visits(self) -> WorkTable:
        """(transaction_id, customer_id, trip, is_whole_trip)"""
        return self.make("visits")

    def make(self, name: str, *, batches: Sequence[str] = (), **inputs: object) -> WorkTable:
        """The rows of a template of sql/analysis/categories: once, or for each batch of lines."""
        values = {"items": self.items, "receipts": self.receipts, **inputs}
        queries = (
            render(f"analysis/categories/{name}", trip_lines=batch, **values)
            for batch in batches or [""]
        )
        with self.session.joining_as_written():
            return self.session.make_as(name.rpartition("/")[2], *queries)

    def lines(self, item_ids: str | None = None, is_merged: bool = True) -> str:
        """A query of the purchases of every item, or of those that a query gives.

        Only with `is_merged` does a category come once on a receipt.
        """
        return render(
            "analysis/categories/shelf_lines",
            products=f"(from {self.products} where item_id in ({item_ids}))"
            if item_ids
            else self.products,
            receipts=self.receipts,
            is_grouped=is_merged and bool(self.level),
        )

    def trip_lines(
        self, item_ids: str | None = None, spend: str = "quantity", is_merged: bool = False
    ) -> list[str]:
        """Relations of (category_id, customer_id, trip, item_id, spend), in whole categories.

        Those are the categories of `item_ids`, or else all, a few at a time to save memory.
        Only with `is_merged` does an item come once on a trip of several receipts.
        """
        if item_ids:
            own = f"item_id in ({item_ids})"
            rivals = f"category_id in (select category_id from {self.items} where {own})"
            batches = [f"{own} or {rivals}"]
        else:
            count = 1 if self.within else min(1 + self.visits.rows // VISITS_IN_BATCH, MOST_BATCHES)
            batches = [f"coalesce(category_id, item_id) % {count} = {n}" for n in range(count)]
        values = {
            "receipts": self.receipts,
            "visits": self.visits,
            "items": self.items,
            "spend": spend,
            "is_merged": is_merged,
        }
        # The join to the visits leaves the other receipts out.
        whole = replace(self, receipts=replace(self.receipts, is_all=True))
        lines = (
            whole.lines(f"select item_id from {self.items} where {some}", is_merged)
            for some in batches
        )
        return [
            f"({render('analysis/categories/trip_lines', lines=some, **values)})" for some in lines
        ]


def choose_shelf(
    session: Session,
    receipts: Receipts,
    within: str | None = None,
    level: str | None = None,
    excluded: Sequence[str] = (),
) -> Shelf:
    """Products compete within the category `within`, or else each within its own range."""
    category = find_category(session, within) if within else None
    chosen = choose_items(
        session, Vocabulary(level=level, excluded=tuple(excluded)), is_quiet=bool(category)
    )
    level = chosen.vocabulary.level
    products = _products(session, chosen, category)
    ranges = None if level else range_level(session)
    if category and ranges and not _is_department(session, category, ranges):
        ranges = None
    items = session.make(
        "shelf_items",
        "analysis/categories/shelf_items",
        named=chosen.named,
        products=products,
        range_level=ranges,
        only_category=category and category.name,
        finest_level=None if level else finest_level(session),
    )
    kept = choose_items(session, Vocabulary(excluded=tuple(excluded)), is_quiet=True).products
    dropped = f" or item_id not in (select product_id from {kept})" if kept else ""
    among = "" if receipts.is_all else f" where own.transaction_id in ({receipts})"
    [(has_customers, has_trips)] = session.execute(
        "select count(own.customer) > 0, count(own.occurred_at) filter (own.customer is not null)"
        f" > 0 from transactions as own{among}"
    )
    return Shelf(
        session,
        receipts,
        category,
        level,
        tuple(excluded),
        products,
        items,
        session.column(f"select item_id from items where not is_product{dropped}"),
        has_customers,
        has_trips,
        has_categories=bool(category or ranges),
    )


def say_left_out(session: Session, names: list[str]) -> None:
    if names:
        verb = "is" if len(names) == 1 else "are"
        session.notify(
            f"Left out {counted(len(names), 'item')} that {verb} no product: {some_of(names, 3)}."
        )


def _products(session: Session, chosen: Items, category: Category | None) -> WorkTable:
    query = (
        "select product_id, chosen.item_id, cast(unit_cost as double) as unit_cost, name,"
        f" is_product from (select product_id, item_id from {chosen.products or chosen.members})"
        " as chosen join items on items.item_id = product_id"
        + (f" where product_id in ({category.products})" if category else "")
    )
    products = session.make_as(
        "shelf_products", f"select product_id, item_id, unit_cost from ({query}) where is_product"
    )
    names = session.column(f"select name from ({query}) where not is_product order by name")
    if category and not products.rows:
        reason = f"holds no product, only {some_of(names)}" if names else "has no sales"
        raise BasketError(f"{category} {reason}; choose another category.")
    say_left_out(session, names)
    return products


def _is_department(session: Session, category: Category, ranges: str) -> bool:
    own = session.make_as(
        "own_ranges",
        "select item_id, dense_rank() over (order by lower(category)) as range_id"
        f" from item_categories where level = {literal(ranges)}"
        f" and item_id in ({category.products})",
    )
    count = session.value(f"select max(range_id) from {own}") or 0
    is_department = count > MOST_RANGES_IN_ONE and session.value(
        "select avg(ranges) >= 2 from (select count(distinct range_id) as ranges"
        f" from transaction_items join {own} using (item_id) group by transaction_id)"
    )
    if is_department:
        session.notify(f"{category.name} is broad, so products are compared within their {ranges}.")
    return bool(is_department)
