"""Searches a run's receipts: picks the threshold, and explains a search that is too large."""

import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from basketsql.mining import threshold as policy
from basketsql.mining.apriori import Search, apriori, frequent_items, progress
from basketsql.mining.bits import BitCounter
from basketsql.mining.budget import Budget, ExplosionError, huge_baskets
from basketsql.mining.engines import Engine
from basketsql.mining.levels import Lines
from basketsql.mining.pairs import best_sellers_pairs
from basketsql.mining.threshold import Quota, Threshold
from basketsql.receipts.buyers import most_copies
from basketsql.storage.session import WorkTable

TRIAL_ITEMSETS = 50_000
FEWEST_LINES_TO_SAMPLE = 6_000_000
SAMPLE_ONE_IN = 24
# Below this, chance lifts too many of a sample's itemsets over the threshold.
LEAST_SAMPLED_COUNT = 10


class Searcher:
    """Searches one set of lines. `totals` has their items' counts, in the engine."""

    def __init__(
        self, engine: Engine, lines: Lines, budget: Budget, totals: WorkTable | None = None
    ) -> None:
        self.engine = engine
        self.lines = lines
        self.budget = budget
        self.totals = totals or engine.make_as(
            "item_totals",
            f"select item_id, count(*) as support_count from {lines} group by item_id",
        )

    def among(self, condition: str) -> "Searcher":
        """For the lines that meet a condition."""
        table = self.engine.make_as("lines", f"select * from {self.lines} where {condition}")
        pair_count = self.lines.pair_count * table.rows // max(self.lines.count, 1)
        lines = replace(self.lines, name=table.name, count=table.rows, pair_count=pair_count)
        return Searcher(self.engine, lines, self.budget)

    def holding(self, items: list[int]) -> "Searcher":
        """For the receipts that hold all of these items."""
        return self.among(
            f"receipt_id in (select receipt_id from {self.lines} where item_id in"
            f" ({', '.join(map(str, items))}) group by receipt_id having count(*) = {len(items)})"
        )

    def search(self, starts: list[Threshold], repeated: WorkTable | None = None) -> Search:
        """A threshold that `repeated` baskets may have moved is picked again without the copies."""
        session, search = self.engine.session, self._first_with_pairs(starts)
        least = policy.least_standing_order(starts[0], search.threshold)
        if not repeated or most_copies(session, repeated) < least:
            return search
        standing = f"{repeated} where copies >= 3"
        copies = self.engine.upload(
            session.make_as("copies", f"select transaction_id from {standing} and not is_last")
        )
        once = self.among(f"receipt_id not in (select transaction_id from {copies})")
        picked = once._first_with_pairs(starts).threshold
        orders = self.engine.upload(
            session.make_as(
                "orders",
                f"select transaction_id from {repeated}"
                f" where is_last and copies >= {picked.min_count}",
            )
        )
        sizes = self.engine.execute(
            f"select count(*) from {self.lines} join {orders} on transaction_id = receipt_id"
            " group by receipt_id"
        )
        return self.at(policy.beside_standing_orders(picked, [size for (size,) in sizes]))

    def at(self, threshold: Threshold, budget: Budget | None = None) -> Search:
        budget = budget or self.budget

        def search_from(least: int) -> Search:
            counter = BitCounter(self.engine, self.lines, budget)
            return apriori(counter, self.totals, threshold.raised_to(least), budget)

        quota = threshold.quota
        if not quota or quota.groups or threshold.max_size == 1:
            return search_from(0)
        if (guess := self._guess(threshold)) > threshold.min_count:
            search = search_from(guess)
            # It was low enough if the search had to raise it.
            if search.threshold.min_count > guess:
                return search
        return search_from(self._floor(threshold, quota))

    @contextmanager
    def explained(self, start: Threshold, size_counts: WorkTable) -> Iterator[None]:
        """Turns a passed budget into a refusal that says what would fit."""
        try:
            yield
        except ExplosionError as explosion:
            advice = huge_baskets(self.engine.session, size_counts)
            raise self.budget.refusal(explosion, self._fitting_option(start), advice) from None

    def _guess(self, start: Threshold) -> int:
        """A little under the threshold that a quota will pick, to judge by a sample; or 0."""
        if self.lines.count < FEWEST_LINES_TO_SAMPLE:
            return 0
        progress.info("a sample first, to guess the threshold")
        found = least = max(start.min_count // SAMPLE_ONE_IN, LEAST_SAMPLED_COUNT)
        with self.engine.tidied(), suppress(ExplosionError):
            sample = self.among(f"hash(receipt_id) % {SAMPLE_ONE_IN} = 0")
            found = sample.at(replace(start, min_count=least)).threshold.min_count
        return int(SAMPLE_ONE_IN * (found - math.sqrt(found))) if found > least else 0

    def _floor(self, start: Threshold, quota: Quota) -> int:
        """The best sellers' pairs alone give a threshold below which the search need not look."""
        engine = self.engine
        with engine.tuned():
            items = frequent_items(engine, self.totals, start.min_count)
            counts = best_sellers_pairs(engine, self.lines, items, quota.count, start.min_count)
        engine.free(items.table)
        return min(quota.threshold_from(engine, [str(counts)])) if counts else 0

    def _first_with_pairs(self, starts: list[Threshold]) -> Search:
        for start in starts:
            search = self.at(start)
            if search.kept(2) >= policy.FEWEST_PAIRS or start.max_size == 1:
                break
        return search

    def _fitting_option(self, failed: Threshold) -> str:
        """Found by a small search of its own, so that it is known to fit at every size."""
        most = self.budget.max_itemsets
        quota = Quota(min(TRIAL_ITEMSETS, max(1, most // 4)), keeps_ties=False)
        try:
            trial = self.at(Threshold(failed.min_count + 1, failed.max_size, quota), Budget(10**9))
        except ExplosionError:
            return "a higher --min-support"
        crowded, _ = Quota(most, False).threshold_from(self.engine, list(map(str, trial.levels)))
        # A trial that stopped early met a tie, which only a threshold above it breaks.
        is_tied = trial.threshold.max_size != failed.max_size
        return f"--min-support {max(trial.threshold.min_count + is_tied, crowded)}"
