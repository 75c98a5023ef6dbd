"""Mines each scope and stores it as a run."""

import math
import time
from dataclasses import replace
from datetime import UTC, datetime

from basketsql.errors import BasketError
from basketsql.mining import refusals, results, starting_point
from basketsql.mining.apriori import Apriori
from basketsql.mining.bits import Lines
from basketsql.mining.engine import DuckDBEngine, Engine
from basketsql.mining.items import Items, choose_items
from basketsql.mining.options import MineOptions
from basketsql.mining.recount import recount
from basketsql.mining.scope import Origin, Scope, scopes
from basketsql.storage.session import Session

BEST_SELLERS = 100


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
        refusals.check_basket_sizes(session, lines)
        search = self._search(self._with_required_items(lines) if self.items.required else lines)
        run_id = session.take_ids("run")
        with refusals.explained(search, options):
            results.gather(search)
            if self.items.required:
                self._count_on_all_receipts(lines)
            itemset_count = results.store_itemsets(session, run_id, search.min_count, self.items)
            rule_count = results.store_rules(
                search, run_id, scope.receipt_count, self.items, options
            )
        if not self.origin.remote:
            results.store_receipts(session, run_id, scope)
        outcome = {
            "run_id": run_id,
            "name": name,
            "mined_at": datetime.now(UTC).replace(tzinfo=None, microsecond=0),
            "seconds": round(time.perf_counter() - started, 3),
            "scope": scope.words,
            "segment": scope.segment,
            "transaction_count": scope.receipt_count,
            "level": self.items.level,
            "min_count": search.min_count,
            "itemset_count": itemset_count,
            "rule_count": rule_count,
            "engine": self.engine.dialect,
            "remote_source": self.origin.remote,
            "rules_tested": results.rules_tested(search, options.max_consequent),
            "companion_count": 2 * lines.pair_count,
        }
        session.insert("runs", outcome | options.as_run_columns())
        return run_id

    def _search(self, lines: Lines) -> Apriori:
        options, required = self.options, self.items.required
        quota = starting_point.quota(options, required)
        for count in starting_point.least_counts(options, self.scope.receipt_count, required):
            search = Apriori(
                self.engine, lines, count, options.max_size, options.max_itemsets, quota
            )
            with refusals.explained(search, options):
                search.search()
            pairs = sum(level.kept for level in search.levels[1:2])
            if pairs >= starting_point.FEWEST_PAIRS or options.max_size == 1:
                break
        return search

    def _with_required_items(self, lines: Lines) -> Lines:
        query = self.engine.sql("lines_with", required=self.items.required)
        count = self.engine.create("lines_with", query)
        pair_count = lines.pair_count * count // max(lines.count, 1)
        return replace(lines, name="lines_with", count=count, pair_count=pair_count)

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

    def _count_on_all_receipts(self, lines: Lines) -> None:
        engine = self.engine
        recount(engine, lines, members="from found_members", wanted="from found_itemsets")
        engine.create("item_totals", engine.sql("level_1", lines=lines.name, min_count=1))
        engine.download("item_totals")
        self.session.run("mining/apply_recount", required=self.items.required)
