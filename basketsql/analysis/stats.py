"""What the loaded receipts look like: as a whole, in one category, or around one item."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from duckdb import DuckDBPyRelation

from basketsql.analysis.categories.anchor import company_of, find_anchor
from basketsql.analysis.categories.partners import judge_partners
from basketsql.errors import BasketError
from basketsql.receipts.categories import Category, find_category
from basketsql.receipts.choosing import Receipts
from basketsql.receipts.vocabulary import Vocabulary, choose_items
from basketsql.storage.session import Session, WorkTable, explained_failures
from basketsql.storage.templates import render
from basketsql.thresholds import LARGEST_BASKET

_SELLERS = "select * exclude (item_id, rank) from {} order by receipts {}, name, code"
# Pairs are marked in an array of two to this power of words, as far as they fit.
_ARRAY_BITS = 22


@dataclass(frozen=True)
class Stats:
    basket_sizes: DuckDBPyRelation
    best_sellers: DuckDBPyRelation
    worst_sellers: DuckDBPyRelation
    long_tail: DuckDBPyRelation
    _count_overview: Callable[[], DuckDBPyRelation] = field(repr=False)

    @cached_property
    def overview(self) -> DuckDBPyRelation:
        """Made when it is first read: its count of pairs costs more than all else together."""
        with explained_failures():
            return self._count_overview()


@dataclass(frozen=True)
class ItemStats:
    overview: DuckDBPyRelation
    partners: DuckDBPyRelation


def shop_stats(
    session: Session, receipts: Receipts, within: str | None = None, excluded: Sequence[str] = ()
) -> Stats:
    """With `within`, only that category's purchases count."""
    category = find_category(session, within) if within else None
    products = _products(session, category, excluded)
    lines = _lines(receipts, products)
    sales = _sales(session, receipts, lines)
    if not sales.rows:
        raise BasketError(f"Nothing is left to count in {receipts.scope}; widen the scope.")
    if category:
        session.notify(f"Counting only the purchases in {category}.")
    baskets = session.make_as(
        "basket_totals",
        "select transaction_id, count(*) as items, cast(sum(quantity) as double) as units"
        f" from {lines} group by transaction_id",
    )
    tables = {"sales": sales, "baskets": baskets}
    relation = session.connection.sql

    def count_overview() -> DuckDBPyRelation:
        pairs = _distinct_pairs(session, lines, sales, baskets)
        values = {"pairs": pairs, "receipts": receipts, "products": products, **tables}
        return relation(f"from {session.make('overview', 'analysis/stats/overview', **values)}")

    return Stats(
        _count_overview=count_overview,
        basket_sizes=relation(render("analysis/stats/basket_sizes", **tables)),
        best_sellers=relation(_SELLERS.format(sales, "desc")),
        worst_sellers=relation(_SELLERS.format(sales, "asc")),
        long_tail=relation(render("analysis/stats/long_tail", **tables)),
    )


def item_stats(
    session: Session,
    receipts: Receipts,
    item: str,
    within: str | None = None,
    excluded: Sequence[str] = (),
) -> ItemStats:
    """A category's partners are the others of its level, or the products of `within`."""
    anchor = find_anchor(session, item)
    level = anchor.category.level if anchor.category and not within else None
    company = company_of(session, receipts, anchor, level, within, excluded=excluded)
    # A product's rank takes the sales of all.
    lines = _lines(receipts, anchor.products if anchor.category else None)
    profile = session.make(
        "item_profile",
        "analysis/stats/item_profile",
        products=anchor.products,
        category=anchor.category and anchor.category._asdict(),
        sales=_sales(session, receipts, lines),
        holding=company.holding,
        counted=company.products,
        receipts=receipts,
    )
    partners = (
        f"select * exclude (item_id, score) from {judge_partners(session, company)}"
        " order by is_significant desc, score desc, name, code"
    )
    return ItemStats(session.connection.sql(f"from {profile}"), session.connection.sql(partners))


def _products(session: Session, category: Category | None, excluded: Sequence[str]) -> str | None:
    """A query of the products that count, unless all do."""
    kept = choose_items(session, Vocabulary(excluded=tuple(excluded))).products
    queries = [category and category.products, kept and f"select item_id from {kept}"]
    return " intersect ".join(f"({query})" for query in queries if query) or None


def _lines(receipts: Receipts, products: str | None) -> str:
    """A relation: the rows of transaction_items that count."""
    conditions = [
        "true" if receipts.is_all else f"transaction_id in ({receipts})",
        f"item_id in ({products})" if products else "true",
    ]
    return f"(from transaction_items where {' and '.join(conditions)})"


def _sales(session: Session, receipts: Receipts, lines: str) -> WorkTable:
    named = choose_items(session, Vocabulary()).named
    return session.make(
        "item_sales", "analysis/stats/item_sales", lines=lines, receipts=receipts, named=named
    )


def _distinct_pairs(
    session: Session, lines: str, sales: WorkTable, baskets: WorkTable
) -> int | None:
    if session.value(f"select max(items) from {baskets}") > LARGEST_BASKET:
        session.notify(
            f"Pairs are not counted: a receipt has over {LARGEST_BASKET:,} items.", is_warning=True
        )
        return None
    items = sales.rows + 1
    words = max(min((2**_ARRAY_BITS - 4) // items, items // 64 + 1), 1)
    with session.settings(perfect_ht_threshold=_ARRAY_BITS + 1):
        query = render(
            "analysis/stats/distinct_pairs", lines=lines, sales=sales, items=items, words=words
        )
        return int(session.value(query))
