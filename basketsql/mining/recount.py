"""Counts given itemsets on given receipts, whether or not they are frequent there."""

from basketsql.mining.bits import BitCounter, Lines, power_of_two
from basketsql.mining.engine import Engine


def recount(engine: Engine, lines: Lines, members: str, wanted: str) -> None:
    """Make `recounted` in the session: (itemset_id, support_count) for sizes from two up.

    The engine's `level_1` numbers the items. The session's query `members` gives (itemset_id,
    item, rest_id) in those numbers, and `wanted` gives the ids of the itemsets to count.
    """
    session = engine.session
    session.create("family", "mining/family", members=members, wanted=wanted)
    sizes = range(2, (session.value("select max(size) from family") or 1) + 1)
    if sizes:
        engine.upload("family")
        [(item_count,)] = engine.rows("select max(itemset_id) from level_1")
        # So wide that every pair has a bucket to itself.
        width = power_of_two(item_count + 1)
        counter = BitCounter(engine, lines)
        with engine.tuned():
            engine.create("pair_buckets", engine.sql("family_buckets", width=width))
            counter.plan_blocks(width, min_count=1)
            counter.gather_baskets(item_count)
            for size in sizes:
                for table in (f"level_{size}", f"candidates_{size}"):
                    count = engine.create(table, f"select * from family where size = {size}")
                counter.count(size, count, min_count=1)
                engine.download(f"counts_{size}")
    session.create("recounted", "mining/recounted", sizes=list(sizes))
