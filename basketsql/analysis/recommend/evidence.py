"""What speaks for an item: its partners, a customer's habits, and what sells now."""

from dataclasses import dataclass

from basketsql.analysis.recommend.request import Filters
from basketsql.analysis.recommend.sales import History, Sales
from basketsql.errors import BasketError
from basketsql.receipts.categories import find_category, find_level
from basketsql.receipts.ranges import ranges_of
from basketsql.storage.session import Session, WorkTable
from basketsql.storage.templates import render
from basketsql.thresholds import LARGEST_BASKET

KEPT_PARTNERS = 50
KEPT_TRENDING = 100
# A batch's rows are grouped in memory: this many take about half a gigabyte.
BATCH_ROWS = 8_000_000


@dataclass(frozen=True)
class Evidence:
    """The tables of the SQL files of the same names. With only `kinds`, best sellers win."""

    kinds: WorkTable
    neighbours: WorkTable | None = None
    habits: WorkTable | None = None
    trending: WorkTable | None = None


def in_batches(
    session: Session, label: str, template: str, rows: int, **values: object
) -> WorkTable:
    """The results of a template that takes `batch` and `batches`, and works through `rows`."""
    batches = rows // BATCH_ROWS + 1
    queries = (render(template, batch=at, batches=batches, **values) for at in range(batches))
    return session.make_as(label, *queries)


def ids_inside(session: Session, sales: Sales, within: str) -> str:
    """A query of the items that are, or hold, a product of the category."""
    category = find_category(session, within)
    query = render(
        "analysis/recommend/inside", products=sales.products, category=category._asdict()
    )
    inside = session.make_as("inside", query)
    if not inside.rows:
        session.notify(f"Nothing in {category} is in this run.", is_warning=True)
    return f"from {inside}"


def kinds_of(session: Session, sales: Sales, filters: Filters) -> WorkTable:
    level = filters.across and find_level(session, filters.across)
    kinds = session.make(
        "kinds",
        "analysis/recommend/kinds",
        items=sales.items,
        products=sales.products,
        inside=filters.within and ids_inside(session, sales, filters.within),
        across=level,
        ranges=filters.no_variants and ranges_of(str(sales.items)),
    )
    if level and not session.value(f"select count(category) from {kinds}"):
        raise BasketError(
            f"No item of this run lies in one {level}; give --across a broader level."
        )
    return kinds


def pairs_of(session: Session, sales: Sales, sources: str | None = None) -> str:
    """A query of the pairs of the items that the query `sources` gives, or of all items."""
    if sales.history is None:
        assert sales.run
        return render("analysis/recommend/stored_pairs", items=sales.items, run_id=sales.run.run_id)
    holders = None
    if sources:
        holding = f"from ({sales.history.lines}) where item_id in ({sources})"
        holders = session.make_as("holders", f"select distinct receipt_id {holding}")
    with session.joining_as_written():
        lines = session.make(
            "shared_lines",
            "analysis/recommend/shared_lines",
            history=sales.history,
            items=sales.items,
            sources=sources,
            holders=holders,
        )
    [(largest, work)] = session.execute(f"select max(size), sum(size) from {lines} where is_source")
    if (largest or 0) > LARGEST_BASKET:
        raise BasketError(
            f"One receipt holds {largest:,} different items, and the limit is {LARGEST_BASKET:,}."
            " Leave such receipts out with --max-basket-size."
        )
    # Only what a buyer took more than once can be in a pair that they bought more than once.
    rebought = session.make_as(
        "rebought",
        f"select receipt_id, item_id, buyer, is_source from {lines} semi join ("
        f"select buyer, item_id from {lines} where buyer is not null group by all"
        " having count(*) > 1) using (buyer, item_id)",
    )
    pairs = in_batches(
        session,
        "counted_pairs",
        "analysis/recommend/counted_pairs",
        (work or 0) // 2,
        lines=lines,
        rebought=rebought,
    )
    return render("analysis/recommend/weighted_pairs", pairs=pairs, lines=lines)


def neighbours_of(
    session: Session,
    sales: Sales,
    kinds: WorkTable,
    pairs: str,
    filters: Filters,
    kept: int = KEPT_PARTNERS,
) -> WorkTable:
    return session.make(
        "neighbours",
        "analysis/recommend/neighbours",
        pairs=pairs,
        kinds=kinds,
        filters=filters,
        receipt_count=sales.receipt_count,
        kept=kept,
    )


def customers_of(session: Session, history: History, among: str | None = None) -> WorkTable:
    """(customer_id, customer) for the customers with receipts, or those of them in a query."""
    wanted = f"in ({among})" if among else "is not null"
    return session.make_as(
        "known_customers",
        "select cast(row_number() over (order by customer) as integer) as customer_id, customer"
        f" from {history.receipts} where customer {wanted} group by customer",
    )


def habits_of(
    session: Session, history: History, kinds: WorkTable, customers: WorkTable, needs_pull: bool
) -> WorkTable:
    return session.make(
        "habits",
        "analysis/recommend/habits",
        history=history,
        kinds=kinds,
        customers=customers,
        needs_pull=needs_pull,
    )


def trending_of(session: Session, history: History, kinds: WorkTable) -> WorkTable:
    return session.make(
        "trending", "analysis/recommend/trending", history=history, kinds=kinds, kept=KEPT_TRENDING
    )


def rank(
    session: Session,
    baskets: WorkTable,
    evidence: Evidence,
    count: int,
    filters: Filters,
    new_only: bool = False,
) -> WorkTable:
    """(basket_id, rank, item_id, score), for rows of (basket_id, item_ids, customer_id)."""
    lines = session.value(f"select coalesce(sum(len(item_ids)), 0) from {baskets}")
    work = lines * KEPT_PARTNERS * bool(evidence.neighbours) + baskets.rows * count
    if evidence.habits:
        work += session.value(
            f"select count(*) from {baskets} join {evidence.habits} using (customer_id)"
        )
    if evidence.trending:
        work += baskets.rows * KEPT_TRENDING * (10 if new_only else 1)
    return in_batches(
        session,
        "ranked",
        "analysis/recommend/ranked",
        work,
        all_baskets=baskets,
        evidence=evidence,
        count=count,
        filters=filters,
        new_only=new_only,
    )
