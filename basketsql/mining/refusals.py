"""Says why a run is too costly, and what would fit."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from basketsql.errors import BasketError
from basketsql.mining.apriori import Apriori, ExplosionError, Quota
from basketsql.mining.bits import Lines
from basketsql.mining.options import MineOptions
from basketsql.storage.session import Session
from basketsql.thresholds import LARGEST_BASKET

log = logging.getLogger(__name__)

COSTLY_PAIR_COUNT = 100_000_000
TRIAL_ITEMSETS = 50_000


def check_basket_sizes(session: Session, lines: Lines) -> None:
    """Reads the session's `size_counts`."""
    largest = session.value("select max(size) from size_counts") or 0
    if largest > LARGEST_BASKET:
        raise BasketError(
            f"One receipt holds {largest:,} different items, and the limit is {LARGEST_BASKET:,}. "
            "Check the receipt column, or leave such receipts out with --max-basket-size."
        )
    if lines.pair_count > COSTLY_PAIR_COUNT and (advice := _huge_baskets(session)):
        log.warning("%s", advice)


@contextmanager
def explained(search: Apriori, options: MineOptions) -> Iterator[None]:
    try:
        yield
    except ExplosionError as explosion:
        raise _refusal(explosion, search, options) from None


def _refusal(explosion: ExplosionError, search: Apriori, options: MineOptions) -> BasketError:
    remedies = " or ".join(filter(None, [_fitting_threshold(search, options), explosion.remedy]))
    message = (
        f"Stopped at size {explosion.size}, which would take {explosion}; nothing was stored. "
        f"Add {remedies} to stay within the budget, or raise --max-itemsets from "
        f"{options.max_itemsets:,}. {_huge_baskets(search.engine.session)}"
    )
    return BasketError(message.strip())


def _fitting_threshold(failed: Apriori, options: MineOptions) -> str:
    """Found by a small search of its own, so that it is known to fit at every size."""
    engine, budget = failed.engine, options.max_itemsets
    quota = Quota(min(TRIAL_ITEMSETS, max(1, budget // 4)), keeps_ties=False)
    trial = Apriori(engine, failed.lines, failed.min_count + 1, options.max_size, 10**9, quota)
    try:
        trial.search()
    except ExplosionError:
        return "a higher --min-support"
    crowded = engine.rows(engine.sql("nth_count", tables=trial.tables, place=budget + 1))
    return f"--min-support {max([trial.min_count, *(count + 1 for (count,) in crowded)])}"


def _huge_baskets(session: Session) -> str:
    for size, receipts, share in session.run("mining/huge_baskets"):
        if share and share > 0.5:
            return (
                f"The baskets of more than {size:,} items ({receipts:,} of them) make {share:.0%} "
                f"of the pairs to count; --max-basket-size {size} leaves them out, and the run "
                "records it."
            )
    return ""
