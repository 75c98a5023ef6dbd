"""A named run's versions. The newest has the name, and all have it as their `series`."""

from collections.abc import Sequence
from dataclasses import replace

from basketsql.errors import BasketError
from basketsql.runs.options import MineOptions
from basketsql.runs.record import RunRecord, find_run, find_runs
from basketsql.storage.schema import descriptions, run_tables
from basketsql.storage.session import Session
from basketsql.storage.templates import literal

KEPT_VERSIONS = 7


def versions_of(session: Session, name: str | None) -> list[RunRecord]:
    """Newest first."""
    return find_runs(session, "lower(series) = lower(?)", name) if name else []


def previous_version(session: Session, run: RunRecord) -> RunRecord:
    for version in versions_of(session, run.series):
        if version.run_id < run.run_id:
            return version
    raise BasketError(
        f"Run {run.series or run.run_id} has no earlier version. A run that was mined with --name"
        " gets one from `basketsql refresh`; or name two runs."
    )


def as_asked(options: MineOptions) -> MineOptions:
    """A run's options, less what followed from the data of that day."""
    scope = replace(options.scope, segment=None)
    if scope.last_days:
        scope = replace(scope, since=None, until=None)
    if scope.load_ids is None:
        scope = replace(scope, files=None)
    return replace(options, scope=scope)


def newest_version(session: Session, options: MineOptions) -> RunRecord | None:
    """The run that these options would follow. A name stays with one question."""
    for newest in versions_of(session, options.run_name)[:1]:
        if _question(newest.options) != _question(options):
            raise BasketError(
                f"A run is already called {options.run_name!r}, and has other options. Choose"
                " another --name, drop that run, or bring it up to date with `basketsql refresh`."
            )
        return newest
    return None


def pass_name_on(session: Session, options: MineOptions) -> int | None:
    """Free the name for a new version, and give that version's number."""
    newest = newest_version(session, options)
    if not newest:
        return 1 if options.run_name else None
    session.execute(f"update runs set name = null where run_id = {newest.run_id}")
    return (newest.version or 1) + 1


def drop_unfinished(session: Session, name: str) -> None:
    """Remove what a run had stored when it was refused, and its half-updated reserve."""
    orphans = "run_id not in (select run_id from runs)"
    session.execute("; ".join(f"delete from {table} where {orphans}" for table in run_tables()))
    drop_reserve(session, name)


def drop_old_versions(session: Session, name: str | None, keep: int | None, is_new: bool) -> None:
    """With no `keep`, a longer history that has been built up stays as long as it was."""
    older = versions_of(session, name)[1:]
    _delete(session, older[max(KEPT_VERSIONS, len(older) - is_new) if keep is None else keep :])


def drop_runs(session: Session, wanted: Sequence[int | str | RunRecord | None]) -> None:
    """A name takes all its versions with it. Otherwise the name returns to the version before."""
    runs = [find_run(session, key) for key in wanted]
    for key, run in zip(wanted, runs, strict=True):
        is_name = isinstance(key, str) and not key.strip().isdecimal()
        _delete(session, versions_of(session, run.series) if is_name else [run])
        for newest in versions_of(session, run.series)[:1]:
            session.execute(f"update runs set name = series where run_id = {newest.run_id}")


def hand_reserve_on(session: Session, earlier: RunRecord, run_id: int) -> None:
    """A reserve that the new version did not bring up to date goes, unless it is empty."""
    session.execute(
        f"update reserves set counted_by = {run_id}"
        f" where counted_by = {earlier.run_id} and least_count is null"
    )
    if not session.execute(f"from reserves where counted_by = {run_id}"):
        drop_reserve(session, str(earlier.series))


def drop_reserve(session: Session, series: str) -> None:
    tables = [table for table in descriptions()["tables"] if table.startswith("reserve")]
    condition = f"lower(series) = lower({literal(series)})"
    session.execute("; ".join(f"delete from {table} where {condition}" for table in tables))


def _question(options: MineOptions) -> object:
    asked = as_asked(options)
    limits = asked.limits
    return (
        replace(asked.scope, files=None, load_ids=None),
        asked.vocabulary,
        asked.with_items,
        (limits.support, limits.confidence, limits.top, limits.max_size, limits.max_consequent),
    )


def _delete(session: Session, runs: list[RunRecord]) -> None:
    if ids := [run.run_id for run in runs]:
        session.execute("; ".join(f"delete from {t} where run_id in {ids}" for t in run_tables()))
        for series in session.column(f"select series from reserves where counted_by in {ids}"):
            drop_reserve(session, series)
