"""All that the scorer may know: some receipts, or else what a run stored."""

from dataclasses import dataclass, replace
from datetime import date

from basketsql.errors import BasketError
from basketsql.receipts.choosing import Receipts, counted_receipts
from basketsql.receipts.vocabulary import Items, choose_items
from basketsql.runs.record import RunRecord
from basketsql.storage.session import Session, WorkTable
from basketsql.storage.templates import render


@dataclass(frozen=True)
class History:
    # A relation of (receipt_id, customer, day, age), and a query of (receipt_id, item_id).
    receipts: str
    lines: str
    last_year: int | None
    has_customers: bool


@dataclass(frozen=True)
class Sales:
    # One row an item: its names, `is_product`, `receipts`, `itemset_id` and `weight`.
    items: WorkTable
    receipt_count: int
    # Relations: what a basket may name, and (item_id, match_key) for each product of an item.
    words: str
    products: str
    run: RunRecord | None
    history: History | None = None
    # Why there is no history.
    lack: str = ""


def counted_sales(
    session: Session, receipts: Receipts, items: Items, run: RunRecord | None = None
) -> Sales:
    everyone = render("analysis/recommend/receipts", receipts=receipts, last_day=None)
    [(last_day, known)] = session.execute(f"select max(day), count(customer) from ({everyone})")
    dated = render("analysis/recommend/receipts", receipts=receipts, last_day=last_day)
    year = last_day and date.fromordinal(date(1970, 1, 1).toordinal() + last_day).year
    history = History(f"({dated})", items.lines(receipts), year, bool(known))
    counted = session.make(
        "counted_items",
        "analysis/recommend/counted_items",
        items=items,
        lines=history.lines,
        run=run,
    )
    if not items.vocabulary.is_grouped:
        return Sales(counted, receipts.count, items.members, str(counted), run, history)
    words, products = _words_and_products(items.named, items.members)
    return Sales(counted, receipts.count, words, products, run, history)


def sales_of(session: Session, run: RunRecord, wholes: tuple[str, ...] = ()) -> Sales:
    """The run's receipts if they are as it counted them; else its stored pairs.

    Each category in `wholes` counts as one item.
    """
    if run.remote_source:
        return _stored_sales(session, run, f"The receipts of run {run.run_id} are remote")
    changed = f"Some receipts or categories of run {run.run_id} have since been unloaded or changed"
    receipts = counted_receipts(
        session, f"select transaction_id from transactions where transaction_id in ({run.receipts})"
    )
    if receipts.count != run.transaction_count:
        return _stored_sales(session, run, changed)
    is_all = receipts.count == session.value("select count(*) from transactions")
    receipts, vocabulary = replace(receipts, is_all=is_all), run.options.vocabulary
    try:
        items = choose_items(session, vocabulary, is_quiet=True)
    except BasketError:
        # A level, or something that it excluded, is no longer there.
        return _stored_sales(session, run, changed)
    sales = counted_sales(session, receipts, items, run)
    if session.value(
        f"select count(*) from (select itemset_id, support_count from {run.items}"
        f" except select itemset_id, receipts from {sales.items})"
    ):
        return _stored_sales(session, run, changed)
    if not wholes:
        return sales
    vocabulary = replace(vocabulary, wholes=(*wholes, *vocabulary.wholes))
    return counted_sales(session, receipts, choose_items(session, vocabulary, is_quiet=True), run)


def _stored_sales(session: Session, run: RunRecord, lack: str) -> Sales:
    session.notify(
        f"{lack}, so this comes from its stored pairs: those on {run.min_count:,} or more receipts."
    )
    items = session.make("stored_items", "analysis/recommend/stored_items", run=run)
    words, products = _words_and_products(str(items), run.products if run.is_grouped else None)
    return Sales(items, run.transaction_count, words, products, run, lack=lack)


def _words_and_products(named: str, grouping: str | None) -> tuple[str, str]:
    """`grouping` is a relation of (item_id, product_id), where items stand for other products."""
    words = f"({render('analysis/recommend/words', named=named, grouping=grouping)})"
    if not grouping:
        return words, named
    return words, (
        f"(select own.item_id, items.match_key from {grouping} as own"
        " join items on items.item_id = own.product_id)"
    )
