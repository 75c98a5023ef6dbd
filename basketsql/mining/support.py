"""Counts given itemsets on given receipts, whether or not they are frequent there."""

from dataclasses import dataclass

from basketsql.mining.bits import BitCounter
from basketsql.mining.engines import Engine
from basketsql.mining.levels import Level, Lines
from basketsql.mining.pairs import Buckets, exact_width, gather_baskets
from basketsql.storage.session import WorkTable


@dataclass(frozen=True)
class Itemsets:
    """Queries on the session for itemsets that come with all their subsets."""

    # (itemset_id, item_id, support_count) for single items, numbered from the most bought down.
    items: str
    # (itemset_id, item, rest_id): each member by that number, and the itemset left without it.
    members: str
    # The `itemset_id` of those to count.
    wanted: str


def support(engine: Engine, lines: Lines, itemsets: Itemsets) -> WorkTable:
    """(itemset_id, support_count) in the session, for the wanted itemsets and some subsets."""
    session = engine.session
    family = session.make("family", "mining/counting/family", itemsets=itemsets)
    items = session.make(
        "wanted_items", "mining/counting/wanted_items", itemsets=itemsets, family=family
    )
    [(largest, item_count)] = session.execute(
        f"select (select max(size) from {family}), (select max(itemset_id) from {items})"
    )
    parents = Level(1, engine.upload(items), item_count or 0)
    singles = engine.make_as(
        "counts_1",
        f"select itemset_id, count(*) as support_count from {lines} join {parents} using (item_id)"
        " group by itemset_id",
    )
    counts = [singles]
    if largest:
        counter, uploaded, width = (
            BitCounter(engine, lines),
            engine.upload(family),
            exact_width(item_count),
        )
        with engine.tuned():
            buckets = engine.make_as(
                "pair_buckets",
                f"select cast(prefix_id as bigint) * {width} + sibling_id as bucket,"
                f" 1 as support_count from {uploaded} where size = 2",
            )
            baskets = gather_baskets(engine, lines, parents, item_count)
            for size in range(2, largest + 1):
                level = engine.make_as("wanted", f"select * from {uploaded} where size = {size}")
                counts.append(
                    counter.pairs_in(Buckets(buckets, width), baskets, parents, min_count=1)
                    if size == 2
                    else counter.larger(parents, level, min_count=1)
                )
                parents = Level(size, level, 0)
    return session.make(
        "supports",
        "mining/counting/supports",
        items=items,
        family=family,
        counts=[engine.download(table) for table in counts],
    )
