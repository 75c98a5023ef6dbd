"""The main job: load the given sources, if any, and mine."""

import logging
from collections.abc import Callable
from typing import Any

from basketsql.errors import OptionError
from basketsql.loading import loader, sources
from basketsql.loading.options import LoadOptions
from basketsql.mining import miner, scope
from basketsql.mining.options import MineOptions
from basketsql.storage.session import Session
from basketsql.text import some_of

log = logging.getLogger(__name__)


def load_and_mine(
    session: Session,
    given: list[Any],
    load_options: LoadOptions,
    options: MineOptions,
    show_sql: Callable[[str], None] | None,
) -> list[int]:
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
    if show_sql:
        session.listeners.append(show_sql)
    try:
        return miner.mine(session, options, origin)
    finally:
        session.listeners.clear()
