"""Brings named runs up to date, each with its own options."""

from typing import Literal, NamedTuple

from basketsql.errors import BasketError
from basketsql.mining import miner
from basketsql.mining.again.basis import has_same_lines
from basketsql.mining.engines.local import DuckDBEngine
from basketsql.mining.job import Job, plan
from basketsql.runs import versions
from basketsql.runs.options import MineOptions
from basketsql.runs.record import RunRecord, find_run, find_runs
from basketsql.storage.session import Session
from basketsql.text import did_you_mean


class Refreshed(NamedTuple):
    """What became of one named run."""

    name: str
    outcome: Literal["updated", "unchanged", "refused"]
    # Its newest version, which for a refused run is the old one, if there is any.
    record: RunRecord | None
    reason: str | None = None


def refresh(session: Session, names: list[str], keep: int | None) -> list[Refreshed]:
    """A run that is refused stays as it was, and the others go on."""
    questions: dict[MineOptions, list[RunRecord]] = {}
    for run in reversed(_chosen(session, names)):
        questions.setdefault(versions.as_asked(run.options), []).append(run)
    outcomes = []
    with session.settings(preserve_insertion_order=False):
        for options, runs in questions.items():
            # The name that --by was given with stands for its new segments too.
            is_whole = not names or str(options.name).lower() in map(str.lower, names)
            with DuckDBEngine(session).tidied():
                outcomes += _answer(session, options, runs, is_whole)
    for done in outcomes:
        versions.drop_old_versions(session, done.name, keep, is_new=done.outcome == "updated")
    return outcomes


def _chosen(session: Session, names: list[str]) -> list[RunRecord]:
    named = find_runs(session, "name is not null")
    if not names:
        for run in named:
            if run.remote_source:
                session.notify(
                    f"{run.name} is mined on Spark; `mine --spark` brings it up to date."
                )
        return [run for run in named if not run.remote_source]
    known = {str(text).lower() for run in named for text in (run.name, run.options.name)}
    for name in names:
        if name.lower() not in known:
            raise BasketError(
                f"No run is called {name!r}.{did_you_mean(name, known)}"
                " `basketsql runs` lists them."
            )
    wanted = set(map(str.lower, names))
    return [run for run in named if wanted & {str(run.name).lower(), str(run.options.name).lower()}]


def _answer(
    session: Session, options: MineOptions, runs: list[RunRecord], takes_new: bool
) -> list[Refreshed]:
    waiting = {str(run.name).lower(): run for run in runs}
    outcomes, reason = [], "It has no receipts any more; drop it if that is to stay so."
    try:
        if options.scope.remote:
            raise BasketError("Its receipts are remote; `mine --spark` brings it up to date.")
        jobs = plan(session, options)
    except BasketError as error:
        jobs, reason = [], str(error)
    for job in jobs:
        earlier = waiting.pop(str(job.options.run_name).lower(), None)
        if earlier or takes_new:
            with DuckDBEngine(session).tidied():
                outcomes.append(_update(session, job, earlier))
    return outcomes + [Refreshed(str(run.name), "refused", run, reason) for run in waiting.values()]


def _update(session: Session, job: Job, earlier: RunRecord | None) -> Refreshed:
    name = str(job.options.run_name)
    if earlier and _is_unchanged(session, job, earlier):
        return Refreshed(name, "unchanged", earlier)
    try:
        run_id = miner.mine(session, job)
    except BasketError as error:
        versions.drop_unfinished(session, name)
        return Refreshed(name, "refused", earlier, str(error))
    return Refreshed(name, "updated", find_run(session, run_id))


def _is_unchanged(session: Session, job: Job, run: RunRecord) -> bool:
    labels = "select item_id, code, label, is_product from"
    return has_same_lines(session, run, job.receipts, job.items) and not session.execute(
        f"{labels} {run.items} except {labels} {job.items.named} limit 1"
    )
