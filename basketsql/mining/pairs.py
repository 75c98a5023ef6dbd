"""Finds the candidate pairs, by counting every pair of each basket in an array of buckets."""

import math
from dataclasses import dataclass

from basketsql.mining.engines import Engine
from basketsql.mining.levels import Level, Lines
from basketsql.storage.session import WorkTable, id_batches

MOST_BUCKETS = 2**23
FEWEST_BUCKETS = 2**16
# Making this many pairs is about as much work as counting one candidate.
PAIRS_PER_ROW = 50


@dataclass(frozen=True)
class Baskets:
    """Each receipt's list of the items that are numbered up to `item_count`."""

    table: WorkTable
    item_count: int
    # Ranges of receipts that are gathered one at a time; [None] is all at once.
    batches: list[tuple[int, int]] | list[None]


@dataclass(frozen=True)
class Buckets:
    """The buckets that could hold a frequent pair. The pairs of one item share `width`."""

    table: WorkTable
    width: int


def gather_baskets(engine: Engine, lines: Lines, items: Level, item_count: int) -> Baskets:
    wanted = lines.count // engine.list_rows if engine.list_rows else 0
    batches = id_batches(lines.first_id, lines.last_id, wanted) if wanted > 1 else [None]
    queries = (
        engine.sql("counting/baskets", lines=lines, items=items, item_count=item_count, batch=batch)
        for batch in batches
    )
    return Baskets(engine.make_as("baskets", *queries), item_count, batches)


def candidate_buckets(
    engine: Engine, lines: Lines, items: Level, baskets: Baskets, min_count: int
) -> Buckets:
    # So many buckets that a typical one stays well under the threshold.
    wanted = min(max(2 * lines.pair_count / min_count, FEWEST_BUCKETS), MOST_BUCKETS // 2)
    width = min(power_of_two(wanted / (baskets.item_count + 1)), exact_width(baskets.item_count))
    sure = _sure_items(engine, lines, items, min_count)
    return _count(engine, lines, items, baskets, min_count, width, min(sure, width - 1))


def best_sellers_pairs(
    engine: Engine, lines: Lines, items: Level, wanted: int, min_count: int
) -> WorkTable | None:
    """Exact counts for a few times `wanted` pairs, if that is much less work than all pairs."""
    tried = max(50, 3 * math.isqrt(wanted))
    if items.table.rows <= tried or tried * exact_width(tried) >= MOST_BUCKETS:
        return None
    if _sure_items(engine, lines, items, min_count) ** 2 < wanted:
        # So few pairs beat the threshold that it would hardly rise.
        return None
    baskets = gather_baskets(engine, lines, items, tried)
    buckets = _count(engine, lines, items, baskets, min_count, exact_width(tried), 0)
    engine.free(baskets.table)
    return buckets.table


def exact_pairs(
    engine: Engine, lines: Lines, items: Level, baskets: Baskets, min_count: int
) -> WorkTable | None:
    """The frequent pairs, if each pair can have a bucket to itself."""
    width = exact_width(baskets.item_count)
    if baskets.item_count * width >= MOST_BUCKETS:
        return None
    buckets = _count(engine, lines, items, baskets, min_count, width, 0)
    return engine.make("counts_2", "counting/exact_pairs", buckets=buckets.table, width=width)


def exact_width(item_count: int) -> int:
    """So wide that every pair has a bucket to itself."""
    return power_of_two(item_count + 1)


def power_of_two(at_least: float) -> int:
    return 1 << max(0, int(at_least - 1e-9)).bit_length()


def _sure_items(engine: Engine, lines: Lines, items: Level, min_count: int) -> int:
    """How many items are bought so often that chance alone makes their pairs frequent."""
    least = math.ceil(lines.count * math.sqrt(min_count / (2 * lines.pair_count + 1)))
    return int(engine.value(f"select count(*) from {items} where support_count >= {least}"))


def _count(
    engine: Engine,
    lines: Lines,
    items: Level,
    baskets: Baskets,
    min_count: int,
    width: int,
    uncounted: int,
) -> Buckets:
    with engine.counting_in_arrays():
        table = engine.make(
            "pair_buckets",
            "counting/pair_buckets",
            items=items,
            baskets=baskets.table,
            parts=engine.parts_for(baskets.table.rows, work=lines.pair_count // PAIRS_PER_ROW),
            width=width,
            item_count=baskets.item_count,
            uncounted=uncounted,
            min_count=min_count,
        )
    return Buckets(table, width)
