"""Counts itemsets on their receipts, kept as packed bits."""

from basketsql.mining.budget import Budget
from basketsql.mining.engines import Engine
from basketsql.mining.levels import Level, Lines
from basketsql.mining.pairs import (
    Baskets,
    Buckets,
    candidate_buckets,
    exact_pairs,
    gather_baskets,
    power_of_two,
)
from basketsql.storage.session import WorkTable

MOST_BLOCK_BITS = 512


class BitCounter:
    """Takes the levels in order, since each one's bits come from those of the one before.

    Of an itemset it needs only the ids of its two parents.
    """

    _bits: WorkTable
    _words: int

    def __init__(self, engine: Engine, lines: Lines, budget: Budget | None = None) -> None:
        self.engine = engine
        self._lines = lines
        self._budget = budget

    def pairs(self, items: Level, min_count: int, is_last: bool) -> WorkTable:
        baskets = gather_baskets(self.engine, self._lines, items, items.table.rows)
        # No later level needs the bits.
        if is_last and (counts := exact_pairs(self.engine, self._lines, items, baskets, min_count)):
            return counts
        buckets = candidate_buckets(self.engine, self._lines, items, baskets, min_count)
        return self.pairs_in(buckets, baskets, items, min_count)

    def pairs_in(
        self, buckets: Buckets, baskets: Baskets, items: Level, min_count: int
    ) -> WorkTable:
        engine, width = self.engine, buckets.width
        values = {"buckets": buckets.table, "width": width}
        anchors = engine.make(
            "anchors", "counting/anchors", items=items, min_count=min_count, **values
        )
        [(most_pairs, typical_count, largest_count)] = engine.execute(
            engine.sql("counting/bucket_statistics", anchors=anchors)
        )
        if self._budget:
            self._budget.check_candidates(2, int(most_pairs))
        # Wide blocks save joins, and narrow ones save counting empty words.
        block_bits = min(MOST_BLOCK_BITS, typical_count / len(baskets.batches) / 4)
        self._words = words = power_of_two(block_bits / engine.word_bits)
        is_skewed = engine.lane_rows and largest_count > engine.lane_rows
        queries = (
            engine.sql(
                "counting/pair_bits",
                **values,
                baskets=baskets.table,
                anchors=anchors,
                item_count=baskets.item_count,
                words=words,
                word_bits=engine.word_bits,
                lane_size=engine.lane_rows if is_skewed else None,
                batch=batch,
                # Each batch has blocks of its own, and no more blocks than receipts.
                first_block=batch[0] - self._lines.first_id if batch else 0,
            )
            for batch in baskets.batches
        )
        self._bits = engine.make_as("pair_bits", *queries)
        engine.free(baskets.table, buckets.table, anchors)
        return self._make("counts", "count", 2, None, min_count=min_count)

    def larger(self, parents: Level, candidates: WorkTable, min_count: int) -> WorkTable:
        bits = self._make("bits", "bits", parents.size, candidates, parents=parents)
        self.engine.free(self._bits)
        self._bits = bits
        return self._make("counts", "count", parents.size + 1, candidates, min_count=min_count)

    def _make(
        self, label: str, template: str, size: int, candidates: WorkTable | None, **values: object
    ) -> WorkTable:
        return self.engine.make(
            f"{label}_{size}",
            f"counting/{template}",
            size=size,
            bits=self._bits,
            words=self._words,
            candidates=candidates,
            parts=self.engine.parts_for(self._bits.rows, work=candidates.rows if candidates else 0),
            **values,
        )
