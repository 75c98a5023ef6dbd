"""Mines each scope and stores it as a run."""

import json
import logging
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime

from basketsql.errors import BasketError
from basketsql.mining import results
from basketsql.mining.apriori import Apriori, ExplosionError, Quota
from basketsql.mining.bits import Lines
from basketsql.mining.engine import DuckDBEngine, Engine
from basketsql.mining.options import MineOptions
from basketsql.mining.recount import recount
from basketsql.mining.scope import Items, Origin, Scope, choose_items, scopes
from basketsql.storage.session import Session
from basketsql.text import as_list, counted

log = logging.getLogger(__name__)

# With no threshold given, the search keeps at most this many itemsets of two or more items.
AUTOMATIC_ITEMSETS = 10_000
# A share of a small segment can be a receipt or two, where every basket looks like a pattern.
SEGMENT_FLOOR = 5
BEST_SELLERS = 100
COSTLY_PAIR_COUNT = 100_000_000


def mine(
    session: Session, options: MineOptions, origin: Origin, engine: Engine | None = None
) -> list[int]:
    """Store one run, or one a segment, and return their ids."""
    local = DuckDBEngine(session)
    engine = engine or local
    run_ids = []
    with session.settings(preserve_insertion_order=False):
        items = choose_items(session, options)
        for scope in scopes(engine if origin.remote else local, origin, items, options):
            if not origin.remote:
                engine.upload("lines")
            run_ids.append(_RunMiner(engine, options, origin, items, scope).run())
    return run_ids


class _RunMiner:
    def __init__(
        self, engine: Engine, options: MineOptions, origin: Origin, items: Items, scope: Scope
    ) -> None:
        self.engine = engine
        self.session = engine.session
        self.options = options
        self.origin = origin
        self.items = items
        self.scope = scope

    def run(self) -> int:
        started = time.perf_counter()
        session, options, scope = self.session, self.options, self.scope
        name = self._free_name()
        lines = self._measure_baskets()
        if lines.pair_count > COSTLY_PAIR_COUNT and (advice := self._huge_baskets()):
            log.warning("%s", advice)
        searched = lines
        if self.items.required:
            count = self.engine.create(
                "lines_with", self.engine.sql("lines_with", required=self.items.required)
            )
            searched = replace(
                lines,
                name="lines_with",
                count=count,
                pair_count=lines.pair_count * count // max(lines.count, 1),
            )

        search = Apriori(
            self.engine,
            searched,
            self._least_count(),
            options.max_size,
            options.max_itemsets,
            self._quota(),
        )
        run_id = session.take_ids("run")
        with self._explosions_explained(search):
            search.search()
            results.gather(search)
            if self.items.required:
                self._count_on_all_receipts(lines)
            itemset_count = results.store_itemsets(session, run_id, search.min_count, self.items)
            rule_count = results.store_rules(
                search, run_id, scope.receipt_count, self.items, options
            )
        if not self.origin.remote:
            results.store_receipts(session, run_id, scope)

        since, until = options.days
        session.insert(
            "runs",
            {
                "run_id": run_id,
                "name": name,
                "mined_at": datetime.now(UTC).replace(tzinfo=None, microsecond=0),
                "seconds": round(time.perf_counter() - started, 3),
                "scope": scope.words,
                "transaction_count": scope.receipt_count,
                "min_count": search.min_count,
                "min_confidence": float(options.confidence),
                "itemset_count": itemset_count,
                "rule_count": rule_count,
                "min_support": (
                    f"top {options.top}" if options.top else str(options.min_support or "automatic")
                ),
                "max_size": options.max_size,
                "max_consequent": options.max_consequent,
                "max_basket_size": options.max_basket_size,
                "since": since,
                "until": until,
                "stores": _as_json(options.store),
                "condition": options.where,
                "segment_by": options.by,
                "segment": scope.segment,
                "level": self.items.level,
                "excluded_items": _as_json(options.exclude),
                "with_items": _as_json(options.with_items),
                "engine": self.engine.dialect,
                "remote_source": self.origin.remote,
                "rules_tested": results.rules_tested(search, options.max_consequent),
                "companion_count": 2 * lines.pair_count,
            },
        )
        return run_id

    def _free_name(self) -> str | None:
        name = self.options.name and self.options.name.strip()
        if name and self.options.by:
            name = f"{name}/{self.scope.segment}"
        if name and self.session.value(
            "select count(*) from runs where lower(name) = lower(?)", [name]
        ):
            raise BasketError(
                f"A run is already called {name!r}. Choose another --name, or drop that run."
            )
        return name

    def _measure_baskets(self) -> Lines:
        engine = self.engine
        with engine.counting_in_arrays():
            engine.create("basket_sizes", engine.sql("basket_sizes"))
            engine.create(
                "size_counts", "select size, count(*) as receipts from basket_sizes group by size"
            )
            engine.create("best_sellers", engine.sql("best_sellers", count=BEST_SELLERS))
        engine.download("size_counts")
        engine.download("best_sellers")
        sizes = self.session.execute("select size, receipts from size_counts")
        return Lines(
            name="lines",
            count=sum(size * receipts for size, receipts in sizes),
            pair_count=sum(math.comb(size, 2) * receipts for size, receipts in sizes),
            first_id=self.scope.first_id,
            last_id=self.scope.last_id,
        )

    def _least_count(self) -> int:
        options, receipts = self.options, self.scope.receipt_count
        if options.support is not None:
            count = options.support.count(receipts)
        elif options.top:
            count = 1
        elif self.items.required:
            count = 2
        else:
            count = max(2, math.ceil(math.sqrt(receipts) / 10))
        is_asked_count = options.support is not None and not options.support.is_share
        return max(count, SEGMENT_FLOOR) if options.by and not is_asked_count else count

    def _quota(self) -> Quota | None:
        if self.options.top:
            return Quota(self.options.top, keeps_ties=True, required=tuple(self.items.required))
        if self.options.support is None:
            return Quota(
                min(AUTOMATIC_ITEMSETS, max(1, self.options.max_itemsets // 4)), keeps_ties=False
            )
        return None

    def _count_on_all_receipts(self, lines: Lines) -> None:
        engine = self.engine
        recount(engine, lines, members="from found_members", wanted="from found_itemsets")
        engine.create("item_totals", engine.sql("level_1", lines=lines.name, min_count=1))
        engine.download("item_totals")
        self.session.run("mining/apply_recount", required=self.items.required)

    @contextmanager
    def _explosions_explained(self, search: Apriori) -> Iterator[None]:
        try:
            yield
        except ExplosionError as explosion:
            advice = self._huge_baskets()
            remedies = filter(None, [self._fitting_threshold(search), explosion.remedy])
            raise BasketError(
                f"Stopped at size {explosion.size}, which would take {explosion}; nothing was"
                f" stored. Add {' or '.join(remedies)} to stay within the budget, or raise"
                f" --max-itemsets from {self.options.max_itemsets:,}. {advice}".strip()
            ) from None

    def _fitting_threshold(self, failed: Apriori) -> str:
        """Found by a small search of its own, so that it is known to fit at every size."""
        budget = self.options.max_itemsets
        quota = Quota(min(5 * AUTOMATIC_ITEMSETS, max(1, budget // 4)), keeps_ties=False)
        trial = Apriori(
            self.engine, failed.lines, failed.min_count + 1, self.options.max_size, 10**9, quota
        )
        try:
            trial.search()
        except ExplosionError:
            return "a higher --min-support"
        crowded = self.engine.rows(
            self.engine.sql("nth_count", tables=trial.tables, place=budget + 1)
        )
        return f"--min-support {max([trial.min_count, *(count + 1 for (count,) in crowded)])}"

    def _huge_baskets(self) -> str:
        for size, receipts, share in self.session.run("mining/huge_baskets"):
            if share and share > 0.5:
                return (
                    f"{counted(receipts, 'basket')} of more than {size:,} items make {share:.0%} of"
                    f" the pairs to count; --max-basket-size {size} leaves them out, and the run"
                    " records it."
                )
        return ""


def _as_json(texts: object) -> str | None:
    return json.dumps(as_list(texts), ensure_ascii=False) if as_list(texts) else None
