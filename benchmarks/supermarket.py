"""Seeded, made-up supermarket receipts: uneven baskets, a long tail and planted patterns."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv

MEAN_BASKET = 10
LINES_PER_CHUNK = 5_000_000
PLANTED_PATTERNS = 300
STORES = 8
LINES_PER_CUSTOMER = 250
DAYS = 360
AISLES = ["Bakery", "Dairy", "Produce", "Frozen", "Pantry", "Drinks", "Household", "Snacks"]
KINDS = ["organic", "value", "family size", "premium", "fresh", "imported", "own brand"]


@dataclass(frozen=True)
class Shape:
    """Item popularity follows 1 / (rank + offset) ** exponent."""

    items: int
    exponent: float
    offset: int
    text_names: bool


SHAPES = {
    "products": Shape(items=60_000, exponent=1.0, offset=10, text_names=False),
    "categories": Shape(items=2_000, exponent=1.0, offset=20, text_names=True),
    "warehouse": Shape(items=50_000, exponent=1.0, offset=10, text_names=False),
}


def write_receipts(path: Path, shape: Shape, lines: int, seed: int, detailed: bool = False) -> None:
    """Write about `lines` rows of receipt,item, with dates, money and more if `detailed`."""
    random = np.random.default_rng(seed)
    popularity = 1 / (np.arange(shape.items) + shape.offset) ** shape.exponent
    popularity /= popularity.sum()
    labels = _labels(shape, random)
    prices = random.integers(49, 2_000, shape.items) / 100
    patterns = random.integers(0, min(shape.items, 5_000), (PLANTED_PATTERNS, 4))
    chunks = -(-lines // LINES_PER_CHUNK)
    receipts_per_chunk = lines // chunks // MEAN_BASKET
    with path.open("wb") as file:
        for chunk in range(chunks):
            receipt, item = _baskets(random, receipts_per_chunk, popularity, patterns)
            receipt += chunk * receipts_per_chunk
            columns = {"receipt": receipt + 1, "item": labels.take(item)}
            if detailed:
                day = receipt * DAYS // (chunks * receipts_per_chunk)
                columns |= {
                    "date": np.datetime64("2025-01-01") + day.astype("timedelta64[D]"),
                    "store": receipt % STORES + 1,
                    "quantity": random.integers(1, 4, len(item)),
                    "price": prices[item],
                    "customer_id": 1 + receipt * 2_654_435_761 % (lines // LINES_PER_CUSTOMER + 1),
                }
            if chunk == 0:
                file.write(",".join(columns).encode() + b"\n")
            options = pyarrow.csv.WriteOptions(include_header=False, quoting_style="none")
            pyarrow.csv.write_csv(pa.table(columns), file, options)


def _labels(shape: Shape, random: np.random.Generator) -> pa.Array:
    codes = random.permutation(shape.items)
    if not shape.text_names:
        return pa.array(codes + 100_000)
    return pa.array([f"{AISLES[n % len(AISLES)]} {KINDS[n % len(KINDS)]} {n}" for n in codes])


def _baskets(
    random: np.random.Generator, count: int, popularity: np.ndarray, patterns: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    spread = 0.85
    sizes = np.ceil(random.lognormal(np.log(MEAN_BASKET - 1.1) - spread**2 / 2, spread, count))
    receipt = np.repeat(np.arange(count), sizes.astype(int))
    item = random.choice(len(popularity), len(receipt), p=popularity)

    # One receipt in five also holds a pattern of two to four items.
    holders = np.flatnonzero(random.random(count) < 0.2)
    pattern = random.integers(0, len(patterns), len(holders))
    is_member = np.arange(4) < (2 + pattern % 3)[:, None]
    receipt = np.concatenate([receipt, np.repeat(holders, is_member.sum(axis=1))])
    item = np.concatenate([item, patterns[pattern][is_member]])
    order = np.argsort(receipt, kind="stable")
    return receipt[order], item[order]
