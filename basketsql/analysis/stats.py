"""What the loaded receipts look like, as a whole or around one item."""

from dataclasses import dataclass

from duckdb import DuckDBPyRelation

from basketsql.errors import BasketError
from basketsql.receipts import item_names
from basketsql.storage.session import Session, WorkTable
from basketsql.storage.templates import render
from basketsql.thresholds import LARGEST_BASKET

_SELLERS = "select * exclude (item_id, rank) from {} order by receipts {}, name, code"


@dataclass(frozen=True)
class Stats:
    overview: DuckDBPyRelation
    basket_sizes: DuckDBPyRelation
    best_sellers: DuckDBPyRelation
    worst_sellers: DuckDBPyRelation
    long_tail: DuckDBPyRelation


@dataclass(frozen=True)
class ItemStats:
    overview: DuckDBPyRelation
    partners: DuckDBPyRelation


def shop_stats(session: Session) -> Stats:
    sales, baskets = _total_up(session)
    counts_pairs = session.value(f"select max(items) from {baskets}") <= LARGEST_BASKET
    if not counts_pairs:
        session.notify(
            f"Pairs are not counted: a receipt has over {LARGEST_BASKET:,} items.", is_warning=True
        )
    tables = {"sales": sales, "baskets": baskets}
    overview = session.make(
        "overview", "analysis/stats/overview", counts_pairs=counts_pairs, **tables
    )
    relation = session.connection.sql
    return Stats(
        overview=relation(f"from {overview}"),
        basket_sizes=relation(render("analysis/stats/basket_sizes", **tables)),
        best_sellers=relation(_SELLERS.format(sales, "desc")),
        worst_sellers=relation(_SELLERS.format(sales, "asc")),
        long_tail=relation(render("analysis/stats/long_tail", **tables)),
    )


def item_stats(session: Session, item: str) -> ItemStats:
    [item_id] = item_names.find_one_each(session, "items", [item])
    sales, baskets = _total_up(session)
    lines = session.make_as(
        "item_receipts",
        f"select transaction_id, item_id, items as size from transaction_items join {baskets} using"
        " (transaction_id) where transaction_id in"
        f" (select transaction_id from transaction_items where item_id = {item_id})",
    )
    totals = session.make_as(
        "item_totals",
        "select item_id, count(*) as support_count, sum(items - 1) as companion_count"
        f" from transaction_items join {baskets} using (transaction_id) group by item_id",
    )
    values = {"item_id": item_id, "sales": sales, "lines": lines, "totals": totals, "others": 0}
    profile, partners = (
        session.make(name, f"analysis/stats/{name}", **values)
        for name in ("item_profile", "item_partners")
    )
    return ItemStats(
        session.connection.sql(f"from {profile}"), session.connection.sql(f"from {partners}")
    )


def _total_up(session: Session) -> tuple[WorkTable, WorkTable]:
    sales = session.make("item_sales", "analysis/stats/item_sales")
    if not sales.rows:
        raise BasketError("There are no receipts yet; add some with `basketsql load FILE`.")
    return sales, session.make_as(
        "basket_totals",
        "select transaction_id, count(*) as items, cast(sum(quantity) as double) as units"
        " from transaction_items group by transaction_id",
    )
