"""The main job: load the given sources, if any, and mine."""

import logging
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from basketsql.errors import OptionError
from basketsql.loading import loader, sources
from basketsql.loading.options import LoadOptions
from basketsql.mining import miner, scope
from basketsql.mining.options import MineOptions
from basketsql.storage.session import Session
from basketsql.text import some_of

log = logging.getLogger(__name__)


def split_options(options: dict[str, Any]) -> tuple[LoadOptions, MineOptions]:
    """Where loading and mining use one word, the loader's option ends in _column."""
    for_mining = {name: options[name] for name in options.keys() & MineOptions.__dataclass_fields__}
    for_loading = {
        name.removesuffix("_column"): options[name] for name in options.keys() - for_mining
    }
    return LoadOptions(**for_loading), MineOptions(**for_mining)


def load_and_mine(
    session: Session,
    given: list[Any],
    load_options: LoadOptions,
    options: MineOptions,
    show_sql: Callable[[str], None] | None,
) -> list[int]:
    if options.table and given:
        raise OptionError("Give either files or --table, not both.")
    with ExitStack() as stack:
        engine = None
        if options.spark is not None:
            from basketsql.mining.spark_connection import spark_engine

            engine = stack.enter_context(spark_engine(session, options.spark))
        if engine and options.table:
            from basketsql.workflows.remote import read_remote

            origin = read_remote(engine, options.table, options.where, load_options)
        else:
            origin = _load(session, given, load_options)
        if show_sql:
            session.listeners.append(show_sql)
            stack.callback(session.listeners.clear)
        return miner.mine(session, options, origin, engine)


def _load(session: Session, given: list[Any], load_options: LoadOptions) -> scope.Origin:
    origin = scope.Origin()
    if given:
        summaries = loader.load(session, given, load_options)
        for summary in summaries:
            log.info("%s", summary)
        names = some_of(sources.short_name(summary.source) for summary in summaries)
        origin = scope.origin_of_loads(
            session, [summary.load_id for summary in summaries], f"{names} only"
        )
    elif load_options != LoadOptions():
        raise OptionError("Options about columns need a file to load.")
    return origin
