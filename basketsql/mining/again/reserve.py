"""Brings a named run up to date by counting only the receipts that came or went.

Its reserve holds the counts of every itemset that reached a lower threshold r when it was made. One
outside it can reach t only by being on t - r + 1 of the receipts that came since. So those alone
are searched, and only what that finds outside the reserve is counted on the older receipts.
"""

import math
from dataclasses import dataclass, replace

from basketsql.mining import buyers
from basketsql.mining.again.basis import has_same_basis
from basketsql.mining.again.lookup import settled, store_looked_up
from basketsql.mining.apriori import Search
from basketsql.mining.budget import Budget, ExplosionError, check_basket_sizes
from basketsql.mining.engines import Engine
from basketsql.mining.job import Job
from basketsql.mining.levels import Lines
from basketsql.mining.searching import Searcher
from basketsql.mining.survey import Survey, take_survey
from basketsql.mining.threshold import Threshold, least_standing_order
from basketsql.receipts.buyers import large_baskets, most_copies, repeated_baskets
from basketsql.receipts.choosing import Receipts, counted_receipts
from basketsql.runs.record import RunRecord
from basketsql.runs.versions import drop_reserve
from basketsql.storage.session import WorkTable
from basketsql.storage.templates import literal

RESERVE_SHARE = 0.8
# A fresh search is quicker for fewer lines than this, or where more than this share has changed.
FEWEST_LINES = 500_000
MOST_CHANGE = 0.15
# Below this, chance alone would give the new receipts too many frequent itemsets.
LEAST_MARGIN = 4
VERSIONS_BETWEEN_TRIES = 30


@dataclass(frozen=True)
class Reserve:
    """Counts on the job's receipts, in the shape of the tables reserve_*."""

    least_count: int
    size_counts: WorkTable
    items: WorkTable
    itemsets: WorkTable


class Refresher:
    """One job, whose last version is `earlier`."""

    def __init__(self, engine: Engine, job: Job, earlier: RunRecord) -> None:
        self.engine, self.session = engine, engine.session
        self.job, self.earlier = job, earlier
        self.series = str(earlier.series)
        self.ours = f"series = {literal(self.series)}"
        # On dense data a lower threshold can explode, and then there is no reserve.
        self.budget = Budget(4 * earlier.itemset_count + 50_000)

    def run(self) -> int | None:
        """The new run's id, or None where a fresh search is cheaper or surer."""
        session, job, earlier = self.session, self.job, self.earlier
        line_count = session.value(
            f"select sum(size * receipts) from run_basket_sizes where run_id = {earlier.run_id}"
        )
        if (line_count or 0) < FEWEST_LINES or not has_same_basis(session, earlier, job.items):
            return None
        added, removed = self._changes()
        if added.count + removed.count > MOST_CHANGE * job.receipts.count:
            return None
        stored = session.execute(
            f"select least_count from reserves where {self.ours} and counted_by = {earlier.run_id}"
        )
        if stored == [(None,)] and (earlier.version or 0) % VERSIONS_BETWEEN_TRIES:
            return None
        least_count = stored[0][0] if stored else None
        reserve = self._completed(self._moved(least_count, added, removed)) if least_count else None
        if run_id := self._store(reserve or self._made_anew()):
            return run_id
        # Noted, so that the next nights do not search twice as well.
        drop_reserve(session, self.series)
        session.insert("reserves", {"series": self.series, "counted_by": earlier.run_id})
        return None

    def _changes(self) -> tuple[Receipts, Receipts]:
        now, before = self.job.receipts, self.earlier
        removed = (
            f"{before.receipts} except from ({now})"
            if not now.is_all
            else "from range(0) as none (transaction_id)"
        )
        return self._outside(f"run_receipts where run_id = {before.run_id}"), self._kept(removed)

    def _outside(self, ranges: str) -> Receipts:
        """The job's receipts that are in none of these ranges of ids."""
        [(count, first_id, last_id)] = self.session.execute(
            f"select count(*), min(first_id), max(last_id) from {ranges}"
        )
        known = f"select unnest(range(first_id, last_id + 1)) from {ranges}"
        test = f"not between {first_id} and {last_id}" if count == 1 else f"not in ({known})"
        return self._kept(f"from ({self.job.receipts}) where transaction_id {test}")

    def _kept(self, query: str) -> Receipts:
        table = self.session.make_as("some_receipts", query)
        return counted_receipts(self.session, f"select transaction_id from {table}")

    def _survey(self, receipts: Receipts) -> tuple[Survey, Lines]:
        lines = self.session.make_as("lines", self.job.items.lines(receipts))
        survey, measured = take_survey(
            self.engine, lines.name, receipts, not self.job.items.products
        )
        check_basket_sizes(self.session, survey.size_counts, 0)
        return survey, measured

    def _moved(self, least_count: int, added: Receipts, removed: Receipts) -> Reserve:
        """The stored reserve, with its counts brought to the job's receipts."""
        session = self.session
        tree = self._tree(
            f"(select item_ids, support_count from reserve_itemsets where {self.ours})"
        )
        changes = []
        for sign, receipts in (("+", added), ("-", removed)):
            if receipts.count:
                survey, lines = self._survey(receipts)
                changes.append(
                    {"sign": sign, "survey": survey, "counts": self._count(tree, str(lines))}
                )
        session.execute(
            f"delete from reserve_baskets where {self.ours} and transaction_id in ({removed})"
        )
        self._insert("reserve_baskets", large_baskets(added))
        values = {
            "ours": self.ours,
            "run_id": self.earlier.run_id,
            "tree": tree,
            "changes": changes,
        }
        return Reserve(
            least_count,
            *(
                session.make(f"moved_{part}", f"mining/again/moved_{part}", **values)
                for part in ("sizes", "items", "itemsets")
            ),
        )

    def _completed(self, reserve: Reserve) -> Reserve | None:
        """With every itemset that may now be frequent; None where a new reserve pays better."""
        session, job = self.session, self.job
        threshold = settled(self.engine, job.starts[0], reserve.itemsets.name)
        margin = threshold.min_count - reserve.least_count + 1 if threshold else 0
        later = self._outside(f"reserve_receipts where {self.ours}")
        # The later receipts must not be searched more finely than the reserve's own were.
        if (
            margin < LEAST_MARGIN
            or later.count / margin > 0.75 * job.receipts.count / reserve.least_count
        ):
            return None
        survey, lines = self._survey(later)
        try:
            search = self._search(lines, survey, margin)
        except ExplosionError:
            return None
        outsiders = session.make_as(
            "outsiders",
            f"select item_ids from {self._listed(search, reserve.items)}"
            f" anti join {reserve.itemsets} using (item_ids)",
        )
        if not outsiders.rows:
            return reserve
        tree = self._tree(f"({self.engine.sql('again/with_ancestors', itemsets=outsiders)})")
        wanted = session.make_as(
            "lines",
            f"from ({job.items.lines(job.receipts)}) where item_id in (select item_id from {tree})",
        )
        counted = (
            f"select item_ids, found as support_count from {self._count(tree, wanted.name)}"
            f" join {tree} using (itemset_id) semi join {outsiders} using (item_ids)"
        )
        return replace(reserve, itemsets=session.extend(reserve.itemsets, counted))

    def _made_anew(self) -> Reserve | None:
        session, job = self.session, self.job
        drop_reserve(session, self.series)
        start = job.starts[0]
        expected = max(start.min_count, self.earlier.min_count if start.quota else 0)
        least_count = math.ceil(RESERVE_SHARE * expected)
        if expected - least_count + 1 < LEAST_MARGIN:
            return None
        survey, lines = self._survey(job.receipts)
        try:
            search = self._search(lines, survey, least_count)
        except ExplosionError:
            return None
        items = session.make_as(
            "placed_items",
            "select *, cast(row_number() over (order by support_count desc, item_id) as integer)"
            f" as place from {survey.totals}",
        )
        ranges = self.engine.sql("results/receipt_ranges", run_id=0, receipts=job.receipts)
        self._insert("reserve_receipts", f"select first_id, last_id from ({ranges})")
        self._insert("reserve_baskets", large_baskets(job.receipts, survey.fingerprints))
        reserve = Reserve(least_count, survey.size_counts, items, self._listed(search, items))
        threshold = settled(self.engine, start, reserve.itemsets.name)
        return reserve if threshold and threshold.min_count >= least_count else None

    def _store(self, reserve: Reserve | None) -> int | None:
        session, job = self.session, self.job
        threshold = reserve and settled(self.engine, job.starts[0], reserve.itemsets.name)
        if not reserve or not threshold:
            return None
        repeated = repeated_baskets(
            session, f"select transaction_id, fingerprint from reserve_baskets where {self.ours}"
        )
        least = least_standing_order(job.starts[0], threshold)
        if job.options.limits.is_picked and most_copies(session, repeated) >= least:
            return None
        totals = session.make_as(
            "item_totals", f"select * exclude (place) from {reserve.items} where support_count > 0"
        )
        survey = Survey(reserve.size_counts, totals)
        run_id = store_looked_up(self.engine, job, survey, reserve.itemsets.name, threshold)
        if run_id:
            buyers.store_buyers(session, run_id, job.items, job.receipts, repeated)
            for table, rows in (
                (
                    "reserves",
                    f"select {run_id} as counted_by, {reserve.least_count} as least_count",
                ),
                ("reserve_items", f"from {reserve.items}"),
                ("reserve_itemsets", f"from {reserve.itemsets}"),
            ):
                session.execute(f"delete from {table} where {self.ours}")
                self._insert(table, rows)
        return run_id

    def _search(self, lines: Lines, survey: Survey, min_count: int) -> Search:
        searcher = Searcher(self.engine, lines, self.budget, survey.totals)
        return searcher.at(Threshold(min_count, self.job.starts[0].max_size))

    def _listed(self, search: Search, items: WorkTable) -> WorkTable:
        return self.engine.make("listed", "again/listed", levels=search.levels, items=items)

    def _tree(self, itemsets: str) -> WorkTable:
        return self.engine.make("tree", "again/tree", itemsets=itemsets)

    def _count(self, tree: WorkTable, lines: str) -> WorkTable:
        with self.session.settings(disabled_optimizers="join_order"):
            return self.engine.make("counts", "again/tree_counts", tree=tree, lines=lines)

    def _insert(self, table: str, query: str) -> None:
        self.session.execute(
            f"insert into {table} by name select {literal(self.series)} as series, * from ({query})"
        )
