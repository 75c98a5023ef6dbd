"""What a run does not store about its items, recounted on its own receipts."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import Any

from basketsql.errors import BasketError
from basketsql.receipts.vocabulary import choose_items
from basketsql.runs.record import RunRecord
from basketsql.runs.recounting import ReceiptsUnavailableError, lines_sql, require_intact
from basketsql.storage.session import Session
from basketsql.storage.templates import render

CURVE_POINTS = 200


@dataclass(frozen=True)
class Assortment:
    item_count: int
    revenue: float | None
    sold_once: int
    first_day: date | None
    last_day: date | None
    worst_sellers: list[dict[str, Any]]
    long_tail: list[dict[str, Any]]


def recount_assortment(session: Session, run: RunRecord, seller_count: int) -> Assortment | None:
    """None if the receipts are remote, or no longer give the figures that the run stored."""
    try:
        require_intact(session, run)
    except ReceiptsUnavailableError:
        return None
    if not _total_items(session, run):
        return None
    [totals] = session.records(render("report/totals", receipts=run.receipts))
    return Assortment(
        **totals,
        worst_sellers=session.records(render("report/worst_sellers", count=seller_count)),
        long_tail=session.records(render("report/long_tail", points=CURVE_POINTS)),
    )


def _total_items(session: Session, run: RunRecord) -> bool:
    """Make `item_totals`, and tell whether it agrees with the run."""
    with suppress(BasketError):
        items = choose_items(session, run.options.vocabulary, is_quiet=True)
        products = str(items.products or items.members)
        lines = lines_sql(run, run.receipts, f"select item_id from {products}", products)
        session.create("item_totals", "report/item_totals", lines=lines, named=items.named)
        return bool(session.value(render("report/totals_are_intact", run_id=run.run_id)))
    return False
