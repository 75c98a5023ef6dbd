"""The few rules worth reading first: significant, best by score, and each about other products."""

import math
from typing import NamedTuple

from basketsql.receipts.ranges import ranges_of
from basketsql.runs.items import ids_within
from basketsql.runs.record import RunRecord
from basketsql.storage.session import Session, WorkTable
from basketsql.storage.templates import render

FIRST_POOL = 200


class Finding(NamedTuple):
    """A rule. `str` puts it in plain words."""

    rule_id: int
    score: float
    support_count: int
    confidence: float
    lift: float
    item_ids: list[int]
    antecedent: list[str]
    consequent: list[str]
    adjusted_lift: float
    customers: int | None
    # Whether two of its items are of one range, as variants of one thing are.
    is_within_range: bool

    def __str__(self) -> str:
        return in_words(
            " + ".join(self.antecedent),
            " + ".join(self.consequent),
            self.support_count,
            self.confidence,
            self.lift,
            self.adjusted_lift,
        )


def in_words(
    antecedent: str,
    consequent: str,
    support_count: int,
    confidence: float,
    lift: float,
    adjusted_lift: float,
) -> str:
    # Where most receipts hold one item, all receipts would make a real link look like a lack.
    by_size = lift <= 1 < adjusted_lift
    usual = confidence / (adjusted_lift if by_size else lift)
    return (
        f"Of the {round(support_count / confidence):,} receipts with {antecedent},"
        f" {support_count:,} ({confidence:.0%}) also have {consequent}, against"
        f" {usual:.{0 if usual >= 0.1 else 1 if usual >= 0.001 else 3}%}"
        f" {'by chance in baskets so small' if by_size else 'of all receipts'}."
    )


def findings(
    session: Session, run: RunRecord, count: int = 10, within: str | None = None
) -> list[Finding]:
    """Links across ranges, and then those within one, which get a third of the places.

    Either kind takes the places that the other leaves empty.
    """
    if not run.rule_count:
        return []
    within = within or run.options.vocabulary.within
    bounds = session.make(
        "bounds",
        "analysis/findings/bounds",
        run=run,
        ranges=ranges_of(session, run.items),
        non_products=render("runs/non_products", run=run),
        inside=ids_within(session, run, within) or [0] if within else None,
    )
    links = _best(session, run, bounds, False, count, set())
    sure = links[: count - count // 3]
    variants = _best(session, run, bounds, True, count - len(sure), _items_of(sure))
    spare = [link for link in links[len(sure) :] if _items_of(variants).isdisjoint(link.item_ids)]
    return [*sure, *spare[: count - len(sure) - len(variants)], *variants]


def left_out(session: Session, run: RunRecord) -> list[str]:
    """The frequent items that are in no finding, because they are not products."""
    return session.column(f"select label from ({render('runs/non_products', run=run)})")


def _best(
    session: Session,
    run: RunRecord,
    bounds: WorkTable,
    is_within_range: bool,
    count: int,
    used: set[int],
) -> list[Finding]:
    """Exact scores are costly, so itemsets are scored in order of a cheap upper bound.

    A scored rule is safe to take once no unscored itemset has a higher bound.
    """
    taken: list[Finding] = []
    pool_size, highest_unscored = FIRST_POOL, math.inf
    while len(taken) < count and highest_unscored > 0:
        pool = session.make(
            "pool",
            "analysis/findings/pool",
            bounds=bounds,
            is_within_range=is_within_range,
            run_id=run.run_id,
            used=sorted(used),
            count=pool_size,
        )
        if not pool.rows:
            break
        is_full = pool.rows == pool_size
        highest_unscored = session.value(f"select min(score) from {pool}") if is_full else 0
        for row in session.run("analysis/findings/best_rules", run_id=run.run_id, pool=pool):
            finding = Finding._make([*row, is_within_range])
            is_new = used.isdisjoint(finding.item_ids) and finding not in taken
            if len(taken) < count and finding.score >= highest_unscored and is_new:
                taken.append(finding)
                used.update(finding.item_ids)
        pool_size *= 3
    return taken


def _items_of(some: list[Finding]) -> set[int]:
    return {item for finding in some for item in finding.item_ids}
