"""The main job: load the given sources, if any, and mine."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from basketsql.errors import OptionError
from basketsql.loading.options import LoadOptions
from basketsql.mining import miner
from basketsql.mining.engines.local import DuckDBEngine
from basketsql.mining.job import plan
from basketsql.receipts.choosing import scope_of_loads
from basketsql.receipts.scope import Scope
from basketsql.receipts.source import LOADED
from basketsql.runs import versions
from basketsql.runs.options import MineOptions
from basketsql.storage.session import Session
from basketsql.text import some_of

if TYPE_CHECKING:
    from basketsql.loading.summary import LoadSummary


def load_and_mine(
    session: Session,
    database: Path,
    given: list[Any],
    load_options: LoadOptions,
    options: MineOptions,
    spark: object = None,
    table: str | None = None,
    show_sql: Callable[[str], None] | None = None,
) -> list[int]:
    """Store one run, or one a segment, and return their ids."""
    if table and given:
        raise OptionError("Give either files or --table, not both.")
    with ExitStack() as stack:
        engine, cluster, source = None, None, LOADED
        if spark is not None:
            from basketsql.mining.engines.spark_connection import spark_engine

            engine = stack.enter_context(spark_engine(session, spark, table))
        if engine and table:
            from basketsql.workflows.remote import read_remote

            name, source = read_remote(engine, table, options.scope.where, load_options)
            scope, cluster = replace(options.scope, remote=name), engine
        else:
            scope = _scope_of(
                session, load_given(session, database, given, load_options), options.scope
            )
        if show_sql:
            session.listeners.append(show_sql)
            stack.callback(session.listeners.clear)
        with session.settings(preserve_insertion_order=False):
            jobs = plan(session, replace(options, scope=scope), source, cluster)
            # Whoever asks to see the SQL wants to see the receipts searched.
            searcher = engine or (DuckDBEngine(session) if show_sql else None)
            run_ids = []
            for job in jobs[:-1]:
                with (searcher or DuckDBEngine(session)).tidied():
                    run_ids.append(miner.mine(session, job, searcher))
            run_ids.append(miner.mine(session, jobs[-1], searcher))
    for job in jobs:
        versions.drop_old_versions(session, job.options.run_name, keep=None, is_new=True)
    return run_ids


def load_given(
    session: Session, database: Path, given: list[Any], options: LoadOptions
) -> "list[LoadSummary]":
    """Load any sources, and tell what came of each."""
    if not given:
        if options != LoadOptions():
            raise OptionError("Options about columns need a file to load.")
        return []
    # Imported late, since it takes a twentieth of a small job.
    from basketsql.loading import loader

    summaries = loader.load(session, given, options, database=database)
    for summary in summaries:
        session.notify(str(summary))
    return summaries


def _scope_of(session: Session, summaries: "list[LoadSummary]", scope: Scope) -> Scope:
    if not summaries:
        return scope
    from basketsql.loading import sources

    names = some_of(sources.short_name(summary.source) for summary in summaries)
    return scope_of_loads(session, scope, [summary.load_id for summary in summaries], names)
