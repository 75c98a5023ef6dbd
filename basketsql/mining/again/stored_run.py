"""Answers from a run that counted the same receipts at a threshold no higher. It reads none."""

from basketsql.mining.again.basis import has_same_lines
from basketsql.mining.again.lookup import settled, store_looked_up
from basketsql.mining.engines import Engine
from basketsql.mining.job import Job
from basketsql.mining.survey import Survey
from basketsql.mining.threshold import Threshold
from basketsql.runs.record import RunRecord, find_runs


def from_stored_run(engine: Engine, job: Job) -> int | None:
    session = engine.session
    condition = "transaction_count = ? and basis is not null and with_items is null"
    # The highest threshold has the least to look through.
    runs = sorted(find_runs(session, condition, job.receipts.count), key=lambda run: -run.min_count)
    for run in runs:
        threshold = _threshold_within(engine, job, run)
        if not threshold or not has_same_lines(session, run, job.receipts, job.items):
            continue
        of_run = f"where run_id = {run.run_id}"
        survey = Survey(
            size_counts=session.make_as("size_counts", f"from run_basket_sizes {of_run}"),
            totals=session.make_as(
                "item_totals", f"select item_id, support_count, companion_count from {run.items}"
            ),
            weights=f"select item_id, weight from {run.items}",
            best_sellers=f"(from run_best_sellers {of_run})",
        )
        known = _counts(engine, run.run_id, threshold.min_count)
        run_id = store_looked_up(engine, job, survey, known, threshold)
        if run_id and session.value(f"select count(*) from itemset_buyers {of_run}"):
            new = _counts(engine, run_id, 0)
            session.run(
                "mining/again/copy_buyers", run_id=run_id, old_id=run.run_id, old=known, new=new
            )
        return run_id
    return None


def _threshold_within(engine: Engine, job: Job, run: RunRecord) -> Threshold | None:
    """The job's threshold, if the run holds every itemset that reaches it."""
    asked, theirs = job.options, run.options
    if asked.limits.is_picked:
        # A pick depends on standing orders too, so only the same pick can stand in for it.
        is_same_pick = theirs.limits.is_picked and (
            (
                asked.limits.max_size,
                asked.limits.max_itemsets,
                asked.vocabulary,
                bool(asked.scope.by),
            )
            == (
                theirs.limits.max_size,
                theirs.limits.max_itemsets,
                theirs.vocabulary,
                bool(theirs.scope.by),
            )
        )
        return Threshold(run.min_count, run.max_size) if is_same_pick else None
    start = job.starts[0]
    if run.max_size and (start.max_size or run.max_size + 1) > run.max_size:
        return None
    threshold = settled(engine, start, _counts(engine, run.run_id, 0))
    return threshold if threshold and threshold.min_count >= run.min_count else None


def _counts(engine: Engine, run_id: int, min_count: int) -> str:
    return f"({engine.sql('again/run_counts', run_id=run_id, min_count=min_count)})"
