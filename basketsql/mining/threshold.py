"""Where a search starts, and how its threshold rises, when the options leave that open."""

import math
from dataclasses import dataclass, replace
from typing import Self

from basketsql.mining.engines import Engine
from basketsql.mining.levels import Level
from basketsql.runs.options import Limits
from basketsql.storage.session import Session, WorkTable

# With no threshold given, the search keeps at most this many itemsets of two or more items.
PICKED_ITEMSETS = 10_000
# With fewer pairs than this, a picked threshold was too high for so thin a range of goods.
FEWEST_PAIRS = 10
# A share of a small segment can be a receipt or two, where every basket looks like a pattern.
SEGMENT_FLOOR = 5
# The most itemsets that standing orders may add to a run whose threshold is picked.
STANDING_ITEMSETS = 70_000


@dataclass(frozen=True)
class Quota:
    """Keep about `count` itemsets of two or more items."""

    count: int
    keeps_ties: bool
    # An itemset counts towards it only if it holds an item of each of these groups.
    groups: tuple[tuple[int, ...], ...] = ()

    def threshold_from(self, engine: Engine, counts: list[str]) -> tuple[int, int]:
        """The lowest threshold that meets it among the rows of these relations, and their best."""
        place = self.count if self.keeps_ties else self.count + 1
        [(last, best, found)] = engine.execute(
            engine.sql("levels/best_counts", tables=counts, place=place)
        )
        return (last + (not self.keeps_ties), best) if found == place else (0, 0)


@dataclass(frozen=True)
class Threshold:
    min_count: int
    max_size: int | None = None
    quota: Quota | None = None

    @property
    def can_rise(self) -> bool:
        return self.quota is not None

    def raised_to(self, count: int) -> Self:
        return replace(self, min_count=max(self.min_count, count))

    def after(
        self, engine: Engine, levels: list[Level], counts: WorkTable, candidates: WorkTable | None
    ) -> Self:
        """The threshold once the level after `levels` is counted."""
        if not self.quota:
            return self
        size, tables = len(levels) + 1, [*map(str, levels[1:]), str(counts)]
        if self.quota.groups:
            values = {"items": levels[0], "groups": self.quota.groups}
            tables = [
                engine.sql("levels/holding", table=table, size=at, **values, candidates=None)
                for at, table in enumerate(levels[1:], start=2)
            ] + [
                engine.sql(
                    "levels/holding", table=counts, size=size, **values, candidates=candidates
                )
            ]
        least, best = self.quota.threshold_from(engine, tables)
        if least > best > 0:
            # So many itemsets tie for first place that any higher threshold would leave none.
            return replace(self, max_size=max(size - 1, 2)).raised_to(best)
        return self.raised_to(least)


def starting_points(
    limits: Limits, receipt_count: int, is_segment: bool, groups: tuple[tuple[int, ...], ...]
) -> list[Threshold]:
    """Each is to be tried if the one before gives fewer than FEWEST_PAIRS."""
    quota = None
    if limits.top:
        quota = Quota(limits.top, keeps_ties=True, groups=groups)
    elif limits.is_picked:
        count = min(PICKED_ITEMSETS, max(1, limits.max_itemsets // 4))
        quota = Quota(count, keeps_ties=False, groups=groups)

    if limits.support is not None:
        counts = [limits.support.count(receipt_count)]
    elif limits.top:
        counts = [1]
    else:
        usual = math.ceil(math.sqrt(receipt_count) / 10)
        counts = [max(2, usual), max(2, usual // 4)]
    is_asked_count = limits.support is not None and not limits.support.is_share
    floor = SEGMENT_FLOOR if is_segment and not is_asked_count else 1
    starts = sorted({max(count, floor) for count in counts}, reverse=True)
    return [Threshold(start, limits.max_size, quota) for start in starts]


def with_confidence(limits: Limits, session: Session, size_counts: WorkTable) -> Limits:
    """Where nine receipts in ten hold one item, hardly any rule could reach the usual default."""
    query = f"select sum(receipts) filter (size = 1) / sum(receipts) from {size_counts}"
    if limits.min_confidence is None and (session.value(query) or 0) >= 0.9:
        return replace(limits, min_confidence="0.01")
    return limits


def least_standing_order(start: Threshold, picked: Threshold) -> float:
    """The fewest copies of one large basket that could have moved a picked threshold."""
    has_moved = picked.min_count > start.min_count or picked.max_size != start.max_size
    return max(3, picked.min_count // 2) if has_moved else math.inf


def beside_standing_orders(picked: Threshold, sizes: list[int]) -> Threshold:
    """A threshold that was picked without the copies, for a search with them.

    Every part of a frequent basket is frequent, so large ones make it stop at a size.
    """
    added = 0
    for size in range(2, (picked.max_size or max(sizes, default=0)) + 1):
        added += sum(math.comb(items, size) for items in sizes)
        if added > STANDING_ITEMSETS:
            return Threshold(picked.min_count, max(size - 1, 2))
    return Threshold(picked.min_count, picked.max_size)
