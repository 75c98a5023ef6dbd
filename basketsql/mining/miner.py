"""Mines a job by the cheapest exact way, and stores it as a run."""

import time
from dataclasses import replace

from basketsql.mining import buyers, results
from basketsql.mining.budget import Budget, check_basket_sizes
from basketsql.mining.engines import Engine
from basketsql.mining.engines.local import DuckDBEngine
from basketsql.mining.job import Job
from basketsql.mining.searching import Searcher
from basketsql.mining.storing import store
from basketsql.mining.survey import take_survey
from basketsql.receipts.buyers import large_baskets, repeated_baskets
from basketsql.receipts.source import LOADED
from basketsql.runs import versions
from basketsql.runs.record import RunRecord
from basketsql.storage.session import Session


def mine(session: Session, job: Job, engine: Engine | None = None) -> int:
    """Return the run's id. Given an engine, it searches the receipts whatever is known of them."""
    started = time.perf_counter()
    earlier = versions.newest_version(session, job.options)
    run_id = None
    if not engine and not job.required and session.last_id("run"):
        run_id = _from_known_counts(DuckDBEngine(session), job, earlier)
    if run_id is None:
        run_id = _search(engine or DuckDBEngine(session), job)
    if earlier:
        versions.hand_reserve_on(session, earlier, run_id)
    seconds = round(time.perf_counter() - started, 3)
    session.execute(f"update runs set seconds = {seconds} where run_id = {run_id}")
    return run_id


def _from_known_counts(engine: Engine, job: Job, earlier: RunRecord | None) -> int | None:
    # Imported late, so that a first run pays nothing for them.
    from basketsql.mining.again.reserve import Refresher
    from basketsql.mining.again.stored_run import from_stored_run

    return from_stored_run(engine, job) or (
        Refresher(engine, job, earlier).run() if earlier else None
    )


def _search(engine: Engine, job: Job) -> int:
    session, limits = engine.session, job.options.limits
    are_products = isinstance(engine, DuckDBEngine) and not job.items.products
    survey, lines = take_survey(engine, _lines_in(engine, job), job.receipts, are_products)
    check_basket_sizes(session, survey.size_counts, lines.pair_count)
    repeated = None
    if job.source == LOADED:
        repeated = repeated_baskets(session, large_baskets(job.receipts, survey.fingerprints))

    searcher = Searcher(engine, lines, Budget(limits.max_itemsets), engine.upload(survey.totals))
    searcher = searcher.holding(job.required) if job.required else searcher
    with searcher.explained(job.starts[0], survey.size_counts):
        search = searcher.search(job.starts, repeated if limits.is_picked else None)
        found = results.gather(engine, search)
        if job.required:
            found = results.recounted(engine, found, lines, job.required)
        run_id = store(session, job, survey, search, found, engine.dialect)
    if repeated:
        buyers.store_buyers(session, run_id, job.items, job.receipts, repeated)
    return run_id


def _lines_in(engine: Engine, job: Job) -> str:
    items, receipts = job.items, job.receipts
    if job.source == LOADED and not isinstance(engine, DuckDBEngine):
        return engine.upload(engine.session.make_as("lines", items.lines(receipts))).name
    if items.products:
        items = replace(items, products=engine.upload(items.products))
    query = items.lines(receipts, job.source)
    is_plain = receipts.is_all and not items.products
    return engine.view("lines", query) if is_plain else engine.make_as("lines", query).name
