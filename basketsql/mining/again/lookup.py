"""Runs the level loop with counts that are looked up instead of counted."""

from dataclasses import dataclass

from basketsql.mining import results
from basketsql.mining.apriori import apriori
from basketsql.mining.budget import Budget, ExplosionError
from basketsql.mining.engines import Engine
from basketsql.mining.job import Job
from basketsql.mining.levels import Level
from basketsql.mining.storing import store
from basketsql.mining.survey import Survey
from basketsql.mining.threshold import FEWEST_PAIRS, Threshold
from basketsql.storage.session import WorkTable


@dataclass
class LookupCounter:
    """`known` is a relation of (item_ids, support_count) that has every frequent itemset."""

    engine: Engine
    known: str

    def pairs(self, items: Level, min_count: int, is_last: bool) -> WorkTable:
        self._numbered = self.engine.make(
            "known", "again/numbered", known=self.known, items=items, min_count=min_count
        )
        return self.engine.make_as(
            "counts_2",
            "select numbers[1] as prefix_id, numbers[2] as sibling_id, support_count"
            f" from {self._numbered} where size = 2",
        )

    def larger(self, parents: Level, candidates: WorkTable, min_count: int) -> WorkTable:
        size = parents.size + 1
        values = {"known": self._numbered, "candidates": candidates, "size": size}
        return self.engine.make(f"counts_{size}", "again/looked_up", **values)


def settled(engine: Engine, start: Threshold, known: str) -> Threshold | None:
    """Where a search would end if the known itemsets were all; None if only a search can tell."""
    if not start.quota:
        return start
    conditions = [f"list_has_any(item_ids, {list(group)})" for group in start.quota.groups]
    conditions += [f"len(item_ids) <= {start.max_size}"] if start.max_size else []
    counted = f"(from {known} where {' and '.join(conditions) or 'true'})"
    least, best = start.quota.threshold_from(engine, [counted])
    return None if least > best else Threshold(start.min_count, start.max_size).raised_to(least)


def store_looked_up(
    engine: Engine, job: Job, survey: Survey, known: str, threshold: Threshold
) -> int | None:
    """The new run's id, or None where a search would try a lower threshold, or be refused."""
    budget = Budget(job.options.limits.max_itemsets)
    try:
        search = apriori(LookupCounter(engine, known), survey.totals, threshold, budget)
    except ExplosionError:
        return None
    if len(job.starts) > 1 and search.kept(2) < FEWEST_PAIRS:
        return None
    try:
        return store(
            engine.session, job, survey, search, results.gather(engine, search), engine.dialect
        )
    except ExplosionError as explosion:
        raise budget.refusal(explosion, "a higher --min-support", "") from None
