"""Mines each set of receipts, and stores it as a run."""

import time
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from os import urandom

from basketsql.errors import OptionError
from basketsql.mining import buyers, results, threshold
from basketsql.mining.apriori import Search
from basketsql.mining.budget import Budget, check_basket_sizes
from basketsql.mining.engines import Engine
from basketsql.mining.engines.local import DuckDBEngine
from basketsql.mining.searching import Searcher
from basketsql.mining.survey import BEST_SELLERS, Survey, count_lines_and_pairs, take_survey
from basketsql.receipts import item_names
from basketsql.receipts.choosing import Receipts, choose_receipts, counted_receipts
from basketsql.receipts.source import LOADED, Source
from basketsql.receipts.vocabulary import Items, choose_items, with_wholes
from basketsql.runs import versions
from basketsql.runs.options import MineOptions
from basketsql.storage.session import Session, WorkTable
from basketsql.storage.templates import render


@dataclass(frozen=True)
class Job:
    """One run's options, with what they come to today."""

    options: MineOptions
    receipts: Receipts
    items: Items
    required: list[int]
    # The items of the category that --in names.
    inside: list[int]
    source: Source

    @property
    def starts(self) -> list[threshold.Threshold]:
        limits, groups = self.options.limits, [(item,) for item in self.required]
        if self.inside and limits.is_picked:
            # Whole categories meet so often that their triples would crowd everything else out.
            limits = replace(limits, max_size=limits.max_size or 2)
        if self.required and limits.is_picked:
            # The search sees few receipts, and every itemset on them counts.
            return threshold.starting_points(limits, 1, bool(self.options.scope.by), ())
        return threshold.starting_points(
            limits,
            self.receipts.count,
            bool(self.options.scope.by),
            tuple([*groups, tuple(self.inside)] if self.inside else groups),
        )


def plan(
    session: Session, options: MineOptions, source: Source = LOADED, cluster: Engine | None = None
) -> list[Job]:
    """One job, or one a segment."""
    vocabulary = with_wholes(session, options.vocabulary, options.with_items, source)
    items = choose_items(session, vocabulary, source)
    required = item_names.find_one_each(session, items.members, options.with_items)
    if items.products and required:
        query = f"select count(distinct item_id) from {items.products} where item_id in ?"
        if session.value(query, [required]) < len(required):
            raise OptionError("An item is given with both --with and --exclude; drop one of them.")
    inside = []
    if within := items.vocabulary.within:
        query = f"select distinct item_id from {items.members} where level is distinct from ?"
        inside = session.column(query, [within.partition("=")[0]])
    options = replace(options, vocabulary=items.vocabulary)
    return [
        Job(replace(options, scope=receipts.scope), receipts, items, required, inside, source)
        for receipts in choose_receipts(session, options.scope, source, cluster)
    ]


def mine(session: Session, job: Job, engine: Engine | None = None) -> int:
    """Search the receipts, store the run, and return its id."""
    started = time.perf_counter()
    version = versions.pass_name_on(session, job.options)
    engine, limits = engine or DuckDBEngine(session), job.options.limits
    is_local = job.source == LOADED
    survey, lines = take_survey(engine, _lines_in(engine, job), job.receipts)
    check_basket_sizes(session, survey.size_counts, lines.pair_count)
    repeated = None
    if is_local:
        repeated = buyers.repeated_baskets(session, buyers.large_baskets(job.receipts))

    searcher = Searcher(engine, lines, Budget(limits.max_itemsets), engine.upload(survey.totals))
    searcher = searcher.holding(job.required) if job.required else searcher
    with searcher.explained(job.starts[0], survey.size_counts):
        search = searcher.search(job.starts, repeated if limits.is_picked else None)
        found = results.gather(engine, search)
        if job.required:
            found = results.recounted(engine, found, lines, job.required)
        run_id = store(session, job, survey, search, found, version, engine.dialect)
    if repeated:
        store_buyers(session, run_id, job.items, job.receipts, repeated)
    seconds = round(time.perf_counter() - started, 3)
    session.execute(f"update runs set seconds = {seconds} where run_id = {run_id}")
    return run_id


def store(
    session: Session,
    job: Job,
    survey: Survey,
    search: Search,
    found: results.Found,
    version: int | None,
    engine: str,
) -> int:
    run_id, receipts, limits = session.take_ids("run"), job.receipts, job.options.limits
    is_local = job.source == LOADED
    session.run(
        "mining/results/store_itemsets",
        run_id=run_id,
        found=found,
        survey=survey,
        weights=survey.weights or render("receipts/weights", totals=survey.totals, others=0),
        best_seller_count=BEST_SELLERS,
        named=session.make_as("named", f"from {job.items.named}"),
        products=job.items.products if job.items.vocabulary.is_grouped else None,
        required=job.required,
    )
    rule_count = results.store_rules(
        session, found, run_id, receipts.count, limits, bool(job.required)
    )
    if is_local:
        session.append(
            "run_receipts", "mining/results/receipt_ranges", run_id=run_id, receipts=receipts
        )
    outcome = {
        "run_id": run_id,
        "run_key": urandom(16).hex(),
        "series": job.options.run_name,
        "version": version,
        "mined_at": datetime.now(UTC).replace(tzinfo=None, microsecond=0),
        "seconds": 0,
        "transaction_count": receipts.count,
        "min_count": search.threshold.min_count,
        "max_size": search.threshold.max_size,
        "itemset_count": session.value(
            f"select count(*) from {found.itemsets} where not is_helper"
        ),
        "rule_count": rule_count,
        "engine": engine,
        "rules_tested": results.rules_tested(search, limits.max_consequent),
        "companion_count": 2 * count_lines_and_pairs(session, survey)[1],
        "knows_buyers": is_local,
    }
    session.insert("runs", outcome | job.options.as_run_columns())
    return run_id


def store_buyers(
    session: Session, run_id: int, items: Items, receipts: Receipts, repeated: WorkTable
) -> None:
    table = buyers.repeat_buyers(session, receipts, repeated)
    if table.rows:
        theirs = counted_receipts(session, f"select transaction_id from {table}")
        buyers.store_buyers(session, run_id, table, items.lines(theirs))


def _lines_in(engine: Engine, job: Job) -> str:
    items, receipts = job.items, job.receipts
    if job.source == LOADED and not isinstance(engine, DuckDBEngine):
        return engine.upload(engine.session.make_as("lines", items.lines(receipts))).name
    if items.products:
        items = replace(items, products=engine.upload(items.products))
    query = items.lines(receipts, job.source)
    is_plain = receipts.is_all and not items.products
    return engine.view("lines", query) if is_plain else engine.make_as("lines", query).name
