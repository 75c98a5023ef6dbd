"""What sold: the figures that a run stores, and those recounted on its own receipts."""

from dataclasses import dataclass

from basketsql.errors import BasketError
from basketsql.receipts.vocabulary import choose_items
from basketsql.report.records import Record, records
from basketsql.runs.record import RunRecord
from basketsql.runs.recounting import lines_sql
from basketsql.storage.session import Session
from basketsql.storage.templates import render

SELLERS = 10
SIZE_BARS = 12
CURVE_POINTS = 200


@dataclass(frozen=True)
class Assortment:
    item_count: int
    revenue: float | None
    sold_once: int
    worst_sellers: list[Record]
    long_tail: list[Record]


@dataclass(frozen=True)
class Sales:
    basket_sizes: list[Record]
    best_sellers: list[Record]
    # None if the receipts are remote, or no longer give the figures that the run stored.
    assortment: Assortment | None


def count_sales(session: Session, run: RunRecord, can_recount: bool) -> Sales:
    sizes = render(
        "report/basket_sizes", run_id=run.run_id, receipts=run.transaction_count, bars=SIZE_BARS
    )
    best = (
        "select item_id, code, label as name, support_count as receipts from run_best_sellers"
        f" where run_id = {run.run_id} order by receipts desc, label, item_id limit {SELLERS}"
    )
    return Sales(
        basket_sizes=records(session, sizes),
        best_sellers=records(session, best),
        assortment=_assortment(session, run) if can_recount else None,
    )


def _assortment(session: Session, run: RunRecord) -> Assortment | None:
    try:
        items = choose_items(session, run.options.vocabulary, is_quiet=True)
    except BasketError:
        # A later catalog took away a level or a name that the run rests on.
        return None
    products = str(items.products or items.members)
    lines = lines_sql(run, run.receipts, f"select item_id from {products}", products)
    table = session.make("item_totals", "report/item_totals", lines=lines, named=items.named)
    [totals] = records(session, render("report/totals", run_id=run.run_id, item_totals=table))
    if not totals.pop("is_intact"):
        return None
    worst = (
        f"select code, name, receipts from {table} where rank > {SELLERS}"
        f" and is_product is not false order by receipts, name, item_id limit {SELLERS}"
    )
    curve = render("report/long_tail", item_totals=table, points=CURVE_POINTS)
    return Assortment(
        **totals, worst_sellers=records(session, worst), long_tail=records(session, curve)
    )
