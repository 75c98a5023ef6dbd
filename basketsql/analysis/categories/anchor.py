"""One product or category, the receipts that hold it, and what else is on them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from basketsql.analysis.categories.shelf import say_left_out
from basketsql.errors import BasketError
from basketsql.receipts import item_names
from basketsql.receipts.buyers import large_baskets
from basketsql.receipts.categories import Category, category_named, find_category
from basketsql.receipts.choosing import Receipts
from basketsql.receipts.vocabulary import Vocabulary, choose_items
from basketsql.storage.session import Session, WorkTable
from basketsql.storage.templates import render


@dataclass(frozen=True)
class Anchor:
    label: str
    # A query of its products' `item_id`.
    products: str
    category: Category | None = None


@dataclass(frozen=True)
class Company:
    """What is bought with an anchor."""

    receipts: Receipts
    # (transaction_id, buyer) for the receipts that hold the anchor.
    holding: WorkTable
    # (item_id, code, name) for the items that may be listed, where `name` is the label.
    candidates: WorkTable
    # (transaction_id, buyer, item_id) for those items on those receipts.
    beside: WorkTable
    # (product_id, item_id) for all products that count. The anchor is item 0.
    products: WorkTable
    # A query of their (receipt_id, item_id) on all receipts.
    lines: str
    is_grouped: bool


def find_anchor(session: Session, text: str) -> Anchor:
    """An item's code or name, or a category's name."""
    found = item_names.matching_ids(session, "items", [text])[0]
    if len(found) != 1 and (category := category_named(session, text)):
        return category_anchor(category)
    if not found:
        names = "(select code, name from items union select null, category from item_categories)"
        raise item_names.unknown_item(session, names, text)
    [item_id] = found if len(found) == 1 else item_names.find_one_each(session, "items", [text])
    named = choose_items(session, Vocabulary()).named
    label = session.value(f"select label from {named} where item_id = {item_id}")
    return Anchor(label, f"select {item_id} as item_id")


def category_anchor(category: Category) -> Anchor:
    return Anchor(category.name, category.products, category)


def company_of(
    session: Session,
    receipts: Receipts,
    anchor: Anchor,
    level: str | None = None,
    within: str | None = None,
    with_items: Sequence[str] = (),
    excluded: Sequence[str] = (),
) -> Company:
    """The others are products, or the categories of `level`; the anchor's own is not listed."""
    held = session.make_as(
        "held",
        "select distinct transaction_id from transaction_items"
        f" where item_id in ({anchor.products})"
        + ("" if receipts.is_all else f" and transaction_id in ({receipts})"),
    )
    if not held.rows:
        raise BasketError(f"{anchor.label} is on no receipt in {receipts.scope}.")
    own = replace(receipts, query=f"select transaction_id from {held}", is_all=False)
    holding = session.make(
        "holding",
        "analysis/categories/anchor_receipts",
        holding=own,
        large=large_baskets(own),
    )
    chosen = choose_items(session, Vocabulary(level=level, excluded=tuple(excluded)))
    products = session.make(
        "anchored_items",
        "analysis/categories/anchored_items",
        anchor=anchor.products,
        products=chosen.products or chosen.members,
    )
    wanted = [find_category(session, within).products] if within else []
    if with_items:
        wanted.append(" union ".join(find_anchor(session, text).products for text in with_items))
    others = session.make(
        "others",
        "analysis/categories/others",
        named=chosen.named,
        members=chosen.members,
        products=products,
        anchor=anchor.products,
        wanted=wanted,
    )
    candidates = session.make_as("candidates", f"from {others} where is_product")
    values = {"purchases": "transaction_items", "products": products}
    is_grouped = bool(level or anchor.category)
    beside = session.make_as(
        "beside",
        f"select transaction_id, buyer, item_id from"
        f" ({render('receipts/lines', receipts=own, is_grouped=bool(level), **values)})"
        f" join {holding} on transaction_id = receipt_id"
        f" where item_id in (select item_id from {others})",
    )
    if candidates.rows < others.rows:
        say_left_out(
            session,
            session.column(
                f"select name from {others} where not is_product"
                f" and item_id in (select item_id from {beside}) order by name"
            ),
        )
        beside = session.make_as("beside", f"from {beside} semi join {candidates} using (item_id)")
    lines = render("receipts/lines", receipts=receipts, is_grouped=is_grouped, **values)
    return Company(receipts, holding, candidates, beside, products, lines, is_grouped)
