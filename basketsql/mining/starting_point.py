"""Where a search starts, and what it aims for, when the options leave that open."""

import math

from basketsql.mining.apriori import Quota
from basketsql.mining.options import MineOptions

# With no threshold given, the search keeps at most this many itemsets of two or more items.
AUTOMATIC_ITEMSETS = 10_000
# With fewer pairs than this, a picked threshold was too high for so thin a range of goods.
FEWEST_PAIRS = 10
# A share of a small segment can be a receipt or two, where every basket looks like a pattern.
SEGMENT_FLOOR = 5


def least_counts(options: MineOptions, receipt_count: int, required: list[int]) -> list[int]:
    """The thresholds to start from, each to be tried if the one before gives too few pairs."""
    if options.support is not None:
        counts = [options.support.count(receipt_count)]
    elif options.top:
        counts = [1]
    elif required:
        counts = [2]
    else:
        usual = math.ceil(math.sqrt(receipt_count) / 10)
        counts = [max(2, usual), max(2, usual // 4)]
    is_asked_count = options.support is not None and not options.support.is_share
    floor = SEGMENT_FLOOR if options.by and not is_asked_count else 1
    return sorted({max(count, floor) for count in counts}, reverse=True)


def quota(options: MineOptions, required: list[int]) -> Quota | None:
    if options.top:
        return Quota(options.top, keeps_ties=True, required=tuple(required))
    if options.support is None:
        return Quota(min(AUTOMATIC_ITEMSETS, max(1, options.max_itemsets // 4)), keeps_ties=False)
    return None
