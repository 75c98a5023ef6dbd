"""The level loop: candidates by self-join, then counts, until a level is empty."""

import logging
import math
import time
from dataclasses import dataclass

from basketsql.mining.bits import BitCounter, Lines, power_of_two
from basketsql.mining.engine import Engine

progress = logging.getLogger("basketsql.progress")

MOST_BUCKETS = 2**23
FEWEST_BUCKETS = 2**16
CANDIDATES_PER_ITEMSET = 5
FEWEST_CANDIDATES = 25_000_000
# Making this many pairs is about as much work as counting one candidate.
PAIRS_PER_ROW = 50


@dataclass(frozen=True)
class Level:
    size: int
    candidates: int
    kept: int
    first_id: int
    last_id: int


@dataclass(frozen=True)
class Quota:
    """Raise the threshold as the search goes, to keep about `count` itemsets of size 2 up."""

    count: int
    keeps_ties: bool
    # Only itemsets that hold all of these items count towards it.
    required: tuple[int, ...] = ()


class ExplosionError(Exception):
    """The level of this size, or its candidates, would pass the budget."""

    def __init__(self, size: int, what: str, remedy: str | None = None) -> None:
        super().__init__(what)
        self.size = size
        self.remedy = remedy


class Apriori:
    """One search. It leaves the tables `level_1`, `level_2`... in the engine."""

    def __init__(
        self,
        engine: Engine,
        lines: Lines,
        min_count: int,
        max_size: int | None,
        max_itemsets: int,
        quota: Quota | None,
    ) -> None:
        self.engine = engine
        self.lines = lines
        self.min_count = min_count
        self.max_size = max_size or math.inf
        self.max_itemsets = max_itemsets
        self.max_candidates = max(CANDIDATES_PER_ITEMSET * max_itemsets, FEWEST_CANDIDATES)
        self.quota = quota
        self.levels: list[Level] = []
        self._counter = BitCounter(engine, lines)
        self._level_started = time.perf_counter()

    def search(self) -> None:
        engine = self.engine
        with engine.tuned():
            item_count = engine.create(
                "level_1", engine.sql("level_1", lines=self.lines.name, min_count=self.min_count)
            )
            last_id = item_count
            if self.quota and self.max_size > 1:
                self._try_best_sellers(self.quota, item_count)
                item_count = self._count_at_least("level_1", self.min_count)
            self._record(Level(1, last_id, item_count, 1, last_id))
            size = 2
            while size <= self.max_size and self.levels[-1].kept >= size:
                candidates = (
                    self._pair_candidates(item_count) if size == 2 else self._candidates(size)
                )
                if not candidates:
                    break
                self._count(size, candidates)
                size += 1

    def _try_best_sellers(self, quota: Quota, item_count: int) -> None:
        """The best sellers' pairs alone give a threshold below which the search need not look."""
        tried = max(50, 3 * math.isqrt(quota.count))
        if (
            not quota.required
            and item_count > tried
            and tried * power_of_two(tried + 1) < MOST_BUCKETS
        ):
            self._count_buckets(tried, power_of_two(tried + 1))
            self._raise_threshold(quota, ["pair_buckets"])

    def _pair_candidates(self, item_count: int) -> int:
        # So many buckets that a typical one stays well under the threshold.
        buckets = min(
            max(2 * self.lines.pair_count / self.min_count, FEWEST_BUCKETS), MOST_BUCKETS // 2
        )
        width = min(power_of_two(buckets / (item_count + 1)), power_of_two(item_count + 1))
        has_buckets = self._count_buckets(item_count, width, min(self._sure_items(), width - 1))
        most_pairs = self._counter.plan_blocks(width, self.min_count)
        if most_pairs > self.max_candidates:
            raise ExplosionError(2, f"up to {most_pairs:,} candidates")
        return math.comb(item_count, 2) if has_buckets else 0

    def _sure_items(self) -> int:
        """How many items are bought so often that chance alone makes their pairs frequent."""
        least = self.lines.count * math.sqrt(self.min_count / (2 * self.lines.pair_count + 1))
        return self._count_at_least("level_1", max(math.ceil(least), self.min_count))

    def _count_at_least(self, table: str, count: int) -> int:
        [(rows,)] = self.engine.rows(f"select count(*) from {table} where support_count >= {count}")
        return int(rows)

    def _count_buckets(self, item_count: int, width: int, uncounted: int = 0) -> int:
        basket_count = self._counter.gather_baskets(item_count)
        sql = self.engine.sql(
            "pair_buckets",
            parts=self.engine.parts_for(basket_count, work=self.lines.pair_count // PAIRS_PER_ROW),
            width=width,
            item_count=item_count,
            uncounted=uncounted,
            min_count=self.min_count,
        )
        with self.engine.counting_in_arrays():
            return self.engine.create("pair_buckets", sql)

    def _candidates(self, size: int) -> int:
        engine = self.engine
        bound = math.comb(self.levels[-1].kept, 2)
        if bound > self.max_candidates:
            [(bound,)] = engine.rows(engine.sql("candidate_bound", size=size - 1))
            if bound > self.max_candidates:
                raise ExplosionError(size, f"{int(bound):,} candidates", f"--max-size {size - 1}")
        parts = engine.parts_for(self.levels[-1].kept, work=bound // PAIRS_PER_ROW)
        sql = engine.sql("candidates", size=size, parts=parts)
        return engine.create(f"candidates_{size}", sql)

    def _count(self, size: int, candidates: int) -> None:
        engine = self.engine
        kept = self._counter.count(size, candidates, self.min_count)
        level, last_id = f"level_{size}", self.levels[-1].last_id
        if not self.quota:
            self._check_budget(size, kept)
        engine.create(level, engine.sql("level", size=size, last_id=last_id))
        new_last_id = last_id + kept
        if self.quota:
            if self._raise_threshold(self.quota, self._counting_towards(self.quota, size)):
                kept = engine.create(
                    level, f"select * from {level} where support_count >= {self.min_count}"
                )
            self._check_budget(size, kept)
        engine.drop(f"candidates_{size}", f"counts_{size}")
        self._record(Level(size, candidates, kept, last_id + 1, new_last_id))

    @property
    def tables(self) -> list[str]:
        return [f"level_{level.size}" for level in self.levels]

    def _counting_towards(self, quota: Quota, largest: int) -> list[str]:
        return [
            self.engine.sql("holding_required", size=size, required=quota.required)
            for size in range(2, largest + 1)
        ]

    def _raise_threshold(self, quota: Quota, tables: list[str]) -> bool:
        place = quota.count if quota.keeps_ties else quota.count + 1
        rows = self.engine.rows(self.engine.sql("nth_count", tables=tables, place=place))
        before = self.min_count
        for (count,) in rows:
            self.min_count = max(before, count if quota.keeps_ties else count + 1)
        return self.min_count > before

    def _check_budget(self, size: int, kept: int) -> None:
        total = kept + sum(level.kept for level in self.levels)
        if total > self.max_itemsets and self.quota:
            # Earlier levels have shrunk since the threshold rose.
            total = kept + sum(self._count_at_least(table, self.min_count) for table in self.tables)
        if total > self.max_itemsets:
            raise ExplosionError(
                size, f"{total:,} itemsets", f"--max-size {size - 1}" if size > 2 else None
            )

    def _record(self, level: Level) -> None:
        if level.size == 1 and not self.quota:
            self._check_budget(1, level.kept)
        self.levels.append(level)
        seconds, self._level_started = (
            time.perf_counter() - self._level_started,
            time.perf_counter(),
        )
        candidates = f"{level.candidates:>13,} candidates" if level.size > 1 else " " * 24
        progress.info(
            "level %2d %s %11s kept %7.2f s", level.size, candidates, f"{level.kept:,}", seconds
        )
