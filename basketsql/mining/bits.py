"""Counts itemsets on their receipts, kept as packed bits."""

from dataclasses import dataclass

from basketsql.mining.engine import Engine
from basketsql.storage.session import id_batches

MOST_BLOCK_BITS = 512


@dataclass(frozen=True)
class Lines:
    """A relation of (receipt_id, item_id), and what is known of its size."""

    name: str
    count: int
    first_id: int
    last_id: int
    pair_count: int = 0


class BitCounter:
    """Reads `level_k` and `candidates_k`, of which it needs only the ids of the two parents."""

    def __init__(self, engine: Engine, lines: Lines) -> None:
        self.engine = engine
        self.lines = lines
        self.words = 1
        self._item_count = 0
        self._width = 1
        self._bit_rows = 0
        self._largest_count = 0
        wanted = lines.count // engine.list_rows if engine.list_rows else 0
        # Ranges of receipts. Each has blocks of its own.
        self._batches = id_batches(lines.first_id, lines.last_id, wanted) if wanted > 1 else [None]

    def gather_baskets(self, item_count: int) -> int:
        """Make `baskets`, of the first `item_count` items in `level_1`, and count them."""
        engine, lines = self.engine, self.lines.name
        self._item_count = item_count
        return engine.create(
            "baskets",
            *(
                engine.sql("baskets", lines=lines, item_count=item_count, batch=batch)
                for batch in self._batches
            ),
        )

    def plan_blocks(self, width: int, min_count: int) -> int:
        """Choose the width of blocks, and return the most frequent pairs that there can be."""
        engine = self.engine
        engine.create("anchors", engine.sql("anchors", width=width, min_count=min_count))
        [(most_pairs, typical_count, self._largest_count)] = engine.rows(
            engine.sql("bucket_statistics")
        )
        # Wide blocks save joins, and narrow ones save counting empty words.
        block_bits = min(MOST_BLOCK_BITS, typical_count / len(self._batches) / 4)
        self.words = power_of_two(block_bits / engine.word_bits)
        self._width = width
        return int(most_pairs)

    def count(self, size: int, candidates: int, min_count: int) -> int:
        """Make `counts_k` from the bits of the level before, and return how many are frequent."""
        engine = self.engine
        if size == 2:
            self._gather_pair_bits()
        else:
            bits = self._sql("bits", size - 1, candidates)
            self._bit_rows = engine.create(f"bits_{size - 1}", bits)
            engine.drop("pair_bits" if size == 3 else f"bits_{size - 2}")
        counts = self._sql("count", size, candidates, min_count=min_count)
        return engine.create(f"counts_{size}", counts)

    def _sql(self, template: str, size: int, candidates: int, **values: int) -> str:
        parts = self.engine.parts_for(self._bit_rows, work=candidates)
        return self.engine.sql(template, size=size, words=self.words, parts=parts, **values)

    def _gather_pair_bits(self) -> None:
        engine = self.engine
        is_skewed = engine.lane_rows and self._largest_count > engine.lane_rows
        engine.define("spots", engine.sql("spots", words=self.words, word_bits=engine.word_bits))
        engine.create(
            "pair_bits",
            *(
                engine.sql(
                    "pair_bits",
                    item_count=self._item_count,
                    width=self._width,
                    words=self.words,
                    block_bits=self.words * engine.word_bits,
                    lane_size=engine.lane_rows if is_skewed else None,
                    batch=batch,
                    # A batch has no more blocks than receipts.
                    first_block=batch[0] - self.lines.first_id if batch else 0,
                )
                for batch in self._batches
            ),
        )
        engine.drop("baskets", "spots")


def power_of_two(at_least: float) -> int:
    return 1 << max(0, int(at_least - 1e-9)).bit_length()
