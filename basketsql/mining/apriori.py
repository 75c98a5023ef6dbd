"""The level loop: candidates by self-join, then counts, until a level is empty."""

import logging
import math
import time
from dataclasses import dataclass, replace

from basketsql.mining.budget import Budget
from basketsql.mining.engines import Engine
from basketsql.mining.levels import Counter, Level
from basketsql.mining.pairs import PAIRS_PER_ROW
from basketsql.mining.threshold import Threshold
from basketsql.storage.session import WorkTable

progress = logging.getLogger("basketsql.progress")


@dataclass(frozen=True)
class Search:
    """Every itemset that reaches `threshold`."""

    threshold: Threshold
    levels: list[Level]
    # By size: how many itemsets had all their subsets frequent.
    candidates: dict[int, int]

    def kept(self, size: int) -> int:
        return self.levels[size - 1].table.rows if size <= len(self.levels) else 0


def apriori(counter: Counter, totals: WorkTable, threshold: Threshold, budget: Budget) -> Search:
    """`totals` has each item's `support_count`."""
    engine, started = counter.engine, time.perf_counter()
    tried: dict[int, WorkTable] = {}
    with engine.tuned():
        levels = [frequent_items(engine, totals, threshold.min_count)]
        budget.check_itemsets(1, 0 if threshold.can_rise else levels[0].table.rows)
        started = _report(levels[0], None, started)
        while levels[-1].table.rows > levels[-1].size != threshold.max_size:
            parents, size = levels[-1], len(levels) + 1
            if size == 2:
                counts = counter.pairs(parents, threshold.min_count, threshold.max_size == 2)
            else:
                tried[size] = _self_join(engine, parents, budget)
                if not tried[size].rows:
                    break
                counts = counter.larger(parents, tried[size], threshold.min_count)

            before, threshold = threshold, threshold.after(engine, levels, counts, tried.get(size))
            if threshold.min_count > before.min_count:
                counts = _at_least(engine, counts, threshold)
                levels = [replace(x, table=_at_least(engine, x.table, threshold)) for x in levels]
            if threshold.max_size == parents.size:
                del tried[size]
                break
            budget.check_itemsets(size, counts.rows + sum(level.table.rows for level in levels))
            levels.append(_numbered(engine, levels[-1], counts, tried.get(size)))
            started = _report(levels[-1], tried.get(size), started)
        return Search(threshold, levels, _count_candidates(engine, levels[0], tried, threshold))


def frequent_items(engine: Engine, totals: WorkTable, min_count: int) -> Level:
    table = engine.make("level_1", "levels/level_1", totals=totals, min_count=min_count)
    return Level(1, table, table.rows)


def _self_join(engine: Engine, parents: Level, budget: Budget) -> WorkTable:
    """Make the candidates that have one more item than `parents`."""
    size, most = parents.size + 1, math.comb(parents.table.rows, 2)
    if most > budget.max_candidates:
        families = f"select count(*) as n from {parents} group by prefix_id"
        most = int(engine.value(f"select sum(n * (n - 1) / 2) from ({families}) as families"))
        budget.check_candidates(size, most)
    parts = engine.parts_for(parents.table.rows, work=most // PAIRS_PER_ROW)
    return engine.make(
        f"candidates_{size}", "levels/candidates", parents=parents, size=size, parts=parts
    )


def _numbered(
    engine: Engine, parents: Level, counts: WorkTable, candidates: WorkTable | None
) -> Level:
    size, last_id = parents.size + 1, parents.last_id
    values = {"size": size, "last_id": last_id, "counts": counts, "candidates": candidates}
    return Level(
        size, engine.make(f"level_{size}", "levels/level", **values), last_id + counts.rows
    )


def _at_least(engine: Engine, table: WorkTable, threshold: Threshold) -> WorkTable:
    query = f"select * from {table} where support_count >= {threshold.min_count}"
    return engine.make_as(table.name, query)


def _count_candidates(
    engine: Engine, items: Level, tried: dict[int, WorkTable], threshold: Threshold
) -> dict[int, int]:
    """As if the search had started at its final threshold, so that its path leaves no trace."""
    counts = {2: math.comb(items.table.rows, 2)} if threshold.max_size != 1 else {}
    for size, candidates in tried.items():
        query = f"select count(*) from {candidates} where most >= {threshold.min_count}"
        counts[size] = engine.value(query) if threshold.can_rise else candidates.rows
        engine.free(candidates)
    return counts


def _report(level: Level, candidates: WorkTable | None, started: float) -> float:
    now = time.perf_counter()
    tried = f"{candidates.rows:>13,} candidates" if candidates else " " * 24
    kept = f"{level.table.rows:,}"
    progress.info("level %2d %s %11s kept %7.2f s", level.size, tried, kept, now - started)
    return now
