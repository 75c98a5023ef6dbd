"""The few rules worth reading first: significant, best by score, and each about other products."""

from dataclasses import dataclass
from typing import NamedTuple

from basketsql.receipts.ranges import ranges_of
from basketsql.runs.items import ids_within
from basketsql.runs.record import RunRecord
from basketsql.storage.session import Session, WorkTable
from basketsql.storage.templates import render

FIRST_POOL = 200
# Scoring up to this many itemsets in full is quicker than planning a second query.
SMALL_RUN = 20_000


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
    def share(usual: float) -> str:
        return f"{usual:.{0 if usual >= 0.1 else 1 if usual >= 0.001 else 3}%}"

    of_all = f"{share(confidence / lift)} of all receipts"
    by_size = f"{share(confidence / adjusted_lift)} by chance in baskets so small"
    # Where an item is mostly bought alone, all receipts would make a real link look weak or a lack.
    if lift <= 1 < adjusted_lift:
        against = by_size
    else:
        against = f"{of_all}, and {by_size}" if adjusted_lift > 10 * lift else of_all
    return (
        f"Of the {round(support_count / confidence):,} receipts with {antecedent},"
        f" {support_count:,} ({confidence:.0%}) also have {consequent}, against {against}."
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
    is_exact = run.itemset_count <= SMALL_RUN
    bounds = session.make(
        "bounds",
        "analysis/findings/bounds",
        run=run,
        is_exact=is_exact,
        ranges=ranges_of(run.items),
        non_products=render("runs/non_products", run=run),
        inside=ids_within(session, run, within) or [0] if within else None,
    )
    pools = _Pools(session, run, bounds, is_exact)
    # Scoring has a high fixed cost, so the first pools of both kinds share it.
    first = pools.scored([False, True], set(), FIRST_POOL)
    links = pools.best(first[False], count, set())
    sure = links[: count - count // 3]
    variants = pools.best(first[True], count - len(sure), _items_of(sure))
    spare = [link for link in links[len(sure) :] if _items_of(variants).isdisjoint(link.item_ids)]
    return [*sure, *spare[: count - len(sure) - len(variants)], *variants]


def left_out(session: Session, run: RunRecord) -> list[str]:
    """The frequent items that are in no finding, because they are not products."""
    return session.column(f"select label from ({render('runs/non_products', run=run)})")


class _Pool(NamedTuple):
    is_within_range: bool
    size: int
    # Best first.
    findings: list[Finding]
    # No itemset outside it scores more; 0 if none is left.
    bound: float


@dataclass(frozen=True)
class _Pools:
    """Exact scores are costly, so itemsets are scored in order of a cheap upper bound."""

    session: Session
    run: RunRecord
    bounds: WorkTable
    # Whether the bounds are the scores themselves.
    is_exact: bool

    def best(self, pool: _Pool, count: int, used: set[int]) -> list[Finding]:
        """A scored rule is safe to take once no unscored itemset has a higher bound."""
        taken: list[Finding] = []
        while True:
            for finding in pool.findings:
                is_new = used.isdisjoint(finding.item_ids) and finding not in taken
                if len(taken) < count and finding.score >= pool.bound and is_new:
                    taken.append(finding)
                    used.update(finding.item_ids)
            if len(taken) == count or pool.bound <= 0:
                return taken
            kind = pool.is_within_range
            pool = self.scored([kind], used, 3 * pool.size)[kind]

    def scored(self, kinds: list[bool], used: set[int], size: int) -> dict[bool, _Pool]:
        session = self.session
        values = {"run_id": self.run.run_id, "bounds": self.bounds, "is_exact": self.is_exact}
        pool = session.make(
            "pool", "analysis/findings/pool", kinds=kinds, used=sorted(used), count=size, **values
        )
        bounds: dict[bool, float] = dict(
            session.execute(
                f"select is_within_range, min(score) from {pool}"
                f" group by all having count(*) = {size}"
            )
        )
        rows = session.run("analysis/findings/best_rules", pool=pool, **values) if pool.rows else []
        found = list(map(Finding._make, rows))
        return {
            kind: _Pool(
                kind, size, [f for f in found if f.is_within_range == kind], bounds.get(kind, 0)
            )
            for kind in kinds
        }


def _items_of(some: list[Finding]) -> set[int]:
    return {item for finding in some for item in finding.item_ids}
