"""What the loaded receipts look like, as a whole or around one item."""

import logging
from dataclasses import dataclass

from duckdb import DuckDBPyRelation

from basketsql.errors import BasketError
from basketsql.receipts import item_names
from basketsql.storage.session import Session
from basketsql.storage.templates import render
from basketsql.thresholds import LARGEST_BASKET

log = logging.getLogger(__name__)

_SELLERS = "select * exclude (item_id, rank) from item_sales order by receipts {}, name, code"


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
    _total_up(session)
    counts_pairs = session.value("select max(items) from basket_totals") <= LARGEST_BASKET
    if not counts_pairs:
        log.warning("Pairs are not counted: a receipt has over %s items.", f"{LARGEST_BASKET:,}")
    session.create("overview", "analysis/overview", counts_pairs=counts_pairs)
    relation = session.connection.sql
    return Stats(
        overview=relation("from overview"),
        basket_sizes=relation(render("analysis/basket_sizes")),
        best_sellers=relation(_SELLERS.format("desc")),
        worst_sellers=relation(_SELLERS.format("asc")),
        long_tail=relation(render("analysis/long_tail")),
    )


def item_stats(session: Session, item: str) -> ItemStats:
    [item_id] = item_names.find_one_each(session, "items", [item])
    _total_up(session)
    for table in ("item_receipts", "item_profile", "item_partners"):
        session.create(table, f"analysis/{table}", item_id=item_id)
    return ItemStats(
        session.connection.sql("from item_profile"), session.connection.sql("from item_partners")
    )


def _total_up(session: Session) -> None:
    if not session.create("item_sales", "analysis/item_sales"):
        raise BasketError("There are no receipts yet; add some with `basketsql load FILE`.")
    session.create("basket_totals", "analysis/basket_totals")
