"""The few rules worth reading first: significant, best by score, and each about other items."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from basketsql.analysis.runs import SIGNIFICANCE, RunRecord
from basketsql.storage.session import Session

FIRST_POOL = 200
# Chernoff's bound overstates a small chance by about this factor, as a logarithm.
BOUND_SLACK = 2


class Finding(NamedTuple):
    rule_id: int
    score: float
    support_count: int
    confidence: float
    lift: float
    item_ids: list[int]
    antecedent: list[str]
    consequent: list[str]

    def __str__(self) -> str:
        return in_words(
            " + ".join(self.antecedent),
            " + ".join(self.consequent),
            self.support_count,
            self.confidence,
            self.lift,
        )


def in_words(
    antecedent: str, consequent: str, support_count: int, confidence: float, lift: float
) -> str:
    usual = confidence / lift
    return (
        f"Of the {round(support_count / confidence):,} receipts with {antecedent},"
        f" {support_count:,} ({confidence:.0%}) also have {consequent}, against"
        f" {usual:.{0 if usual >= 0.1 else 1 if usual >= 0.001 else 3}%} of all receipts."
    )


def findings(session: Session, run: RunRecord, count: int = 10) -> list[Finding]:
    """Exact scores are costly, so itemsets are scored in order of a cheap upper bound.

    A scored rule is safe to take once no unscored itemset has a higher bound.
    """
    if not run.rule_count:
        return []
    values = {
        "run_id": run.run_id,
        "receipt_count": run.transaction_count,
        "tests": run.rules_tested,
        "significance": SIGNIFICANCE,
        "least_surprise": math.log(max(run.rules_tested, 1) / SIGNIFICANCE) - BOUND_SLACK,
    }
    session.create("bounds", "analysis/finding_bounds", **values)
    taken: list[Finding] = []
    waiting: list[Finding] = []
    used: set[int] = set()
    pool_size, highest_unscored = FIRST_POOL, math.inf
    while len(taken) < count and highest_unscored > 0:
        pooled = session.create(
            "best_bounds",
            "analysis/best_bounds",
            run_id=run.run_id,
            used=sorted(used),
            count=pool_size,
        )
        if pooled:
            waiting += _scored(session, values)
        highest_unscored = 0
        if pooled == pool_size:
            [(highest_unscored,)] = session.run("analysis/spend_bounds")
        waiting.sort(
            key=lambda finding: (
                -finding.score,
                len(finding.item_ids),
                finding.antecedent,
                finding.consequent,
            )
        )
        for finding in waiting:
            is_new = used.isdisjoint(finding.item_ids) and finding not in taken
            if len(taken) < count and finding.score >= highest_unscored and is_new:
                taken.append(finding)
                used.update(finding.item_ids)
        pool_size *= 3
    return taken


def _scored(session: Session, values: dict[str, float]) -> Iterator[Finding]:
    for *figures, antecedent, consequent in session.run("analysis/finding_candidates", **values):
        yield Finding._make(
            [*figures, *(sorted(side, key=str.lower) for side in (antecedent, consequent))]
        )
