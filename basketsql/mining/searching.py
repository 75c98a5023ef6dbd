"""Searches a run's receipts: picks the threshold, and explains a search that is too large."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from basketsql.mining import threshold as policy
from basketsql.mining.apriori import Search, apriori, frequent_items
from basketsql.mining.bits import BitCounter
from basketsql.mining.budget import Budget, ExplosionError, huge_baskets
from basketsql.mining.engines import Engine
from basketsql.mining.levels import Lines
from basketsql.mining.pairs import best_sellers_pairs
from basketsql.mining.threshold import Quota, Threshold
from basketsql.receipts.buyers import most_copies
from basketsql.storage.session import WorkTable

TRIAL_ITEMSETS = 50_000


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
        engine, budget, quota = self.engine, budget or self.budget, threshold.quota
        if quota and not quota.groups and threshold.max_size != 1:
            # The best sellers' pairs alone give a threshold below which the search need not look.
            with engine.tuned():
                items = frequent_items(engine, self.totals, threshold.min_count)
                counts = best_sellers_pairs(
                    engine, self.lines, items, quota.count, threshold.min_count
                )
            engine.free(items.table)
            if counts:
                threshold = threshold.raised_to(min(quota.threshold_from(engine, [str(counts)])))
        return apriori(BitCounter(engine, self.lines, budget), self.totals, threshold, budget)

    @contextmanager
    def explained(self, start: Threshold, size_counts: WorkTable) -> Iterator[None]:
        """Turns a passed budget into a refusal that says what would fit."""
        try:
            yield
        except ExplosionError as explosion:
            advice = huge_baskets(self.engine.session, size_counts)
            raise self.budget.refusal(explosion, self._fitting_option(start), advice) from None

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
