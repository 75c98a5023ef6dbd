"""Loads sources into the receipt tables, and takes loads back."""

from dataclasses import replace
from pathlib import Path
from typing import Any, NoReturn

from basketsql.errors import BasketError
from basketsql.loading import sources
from basketsql.loading.columns.mapping import Mapping
from basketsql.loading.doubts import AmbiguousDates, Doubt, Malformed
from basketsql.loading.inputs import Input, NothingToLoad, load_one
from basketsql.loading.options import LoadOptions
from basketsql.loading.sources import paths
from basketsql.loading.storing import history, items, labels
from basketsql.loading.summary import LoadSummary
from basketsql.storage.session import Session
from basketsql.storage.templates import render
from basketsql.text import counted, some_of

# Keys of up to this many bits are grouped in an array.
ARRAY_KEY_BITS = 18


def load(
    session: Session,
    given: list[Any],
    options: LoadOptions,
    preview: bool = False,
    database: Path | None = None,
    mapping: Mapping | None = None,
) -> list[LoadSummary]:
    """After an error the session must be discarded.

    `database` goes into the command that a stop offers. With `mapping`, columns are not looked
    for, and a doubt is raised as it is.
    """
    found, passed_over = paths.expand(given)
    if not found:
        raise BasketError("Give at least one file to load.")
    if passed_over:
        files = counted(len(passed_over), "file")
        session.notify(f"Passing over {files} (no exports): {some_of(passed_over)}.")
    is_alone = len(found) == 1
    pending = [Input(source, sources.name_of(source), is_alone, mapping) for source in found]
    orders = None
    if options.orders is not None:
        orders = Input(options.orders, sources.name_of(options.orders))
    before: dict[str, int] = dict(session.execute("select name, last_id from id_counters"))
    with session.settings(preserve_insertion_order=False, perfect_ht_threshold=ARRAY_KEY_BITS):
        queue = list(pending)
        try:
            summaries = _load_all(session, queue, orders, options)
        except Doubt as doubt:
            if mapping:
                raise
            _stop(session, doubt, given, pending, queue, orders, options, database)
        _refuse_unused(session, pending, orders, options)
        if fresh := [at for at, summary in enumerate(summaries) if not summary.is_repeat]:
            is_append = session.last_id("revision") == before["revision"]
            is_all_bought = all(one.layout == "lines" and not one.rows_skipped for one in summaries)
            append = items.Append(before["transaction"], before["load"], is_all_bought)
            items.refresh(session, append if is_append else None)
            last = summaries[fresh[-1]]
            notes = [*last.notes, *items.notes(session, before["load"])]
            summaries[fresh[-1]] = replace(last, notes=notes)
    return [_with_preview(session, summary) for summary in summaries] if preview else summaries


def unload(session: Session, load_id: int) -> int:
    """Take a load back, and return how many receipts went with it."""
    if not session.value("select count(*) from loads where load_id = ?", [load_id]):
        raise BasketError(f"There is no load {load_id}; `basketsql loads` lists them.")
    held = session.make_as(
        "held", f"select transaction_id from load_transactions where load_id = {load_id:d}"
    )
    history.take_back(session, load_id)
    labels.resolve_names(session)
    items.refresh(session)
    gone = f"select count(*) from {held} anti join transactions using (transaction_id)"
    return int(session.value(gone))


def _load_all(
    session: Session, queue: list[Input], orders: Input | None, options: LoadOptions
) -> list[LoadSummary]:
    """Empties the queue; after an error, its first source is the one at fault.

    Sources with ambiguous dates go last, since another may settle their order.
    """
    summaries: list[LoadSummary] = []
    untried = len(queue)
    while queue:
        given, untried = queue[0], untried - 1
        try:
            later = {other.name for other in queue[1:]}
            summaries.append(load_one(session, given, orders, options, later))
        except AmbiguousDates:
            if untried < 0 or len(queue) == 1:
                raise
            queue.append(given)
        except NothingToLoad as error:
            if len(queue) == 1 and not summaries:
                raise
            session.notify(str(error), is_warning=True)
        queue.pop(0)
    return summaries


def _stop(
    session: Session,
    doubt: Doubt,
    given: list[Any],
    pending: list[Input],
    queue: list[Input],
    orders: Input | None,
    options: LoadOptions,
    database: Path | None,
) -> NoReturn:
    """One set of options suits only sources with one header, so others have to wait."""
    from basketsql.loading import advice

    doubtful, then = queue[0], ""
    if len(pending) > 1 and not _have_one_header(session, pending, queue, options):
        given, queue, then = [doubtful.given], [doubtful], ", before you give your command again"
    elif not all(map(paths.is_path, given)) and all(paths.is_path(one.given) for one in pending):
        given = [one.given for one in pending]
    source = doubtful.source
    trial = advice.tried(doubt, options, lambda tried: _load_all(session, queue, orders, tried))
    is_about_columns = not all(isinstance(asked, Malformed) for asked in trial.doubts)
    if source and doubtful.mapping and is_about_columns:
        full = advice.spelled_out(source.table, doubtful.mapping, trial.options)
        trial = replace(trial, options=full)
    raise advice.stop(trial, given, database, then) from None


def _have_one_header(
    session: Session, pending: list[Input], queue: list[Input], options: LoadOptions
) -> bool:
    try:
        for one in queue:
            one.open(session, options)
    except BasketError:
        return False
    return len({one.header_hash for one in pending}) == 1


def _refuse_unused(
    session: Session, pending: list[Input], orders: Input | None, options: LoadOptions
) -> None:
    """An option has to apply to one of the sources at least."""
    sources.refuse_unused(options, [one.takes for one in [*pending, orders] if one])
    objections = {one.name: one.objection for one in pending if one.objection}
    if objections and len(objections) == len({one.name for one in pending}):
        raise next(iter(objections.values()))
    for name, objection in objections.items():
        session.notify(f"{sources.short_name(name)}: {objection}", is_warning=True)


def _with_preview(session: Session, summary: LoadSummary) -> LoadSummary:
    receipts = session.records(render("loading/storing/preview", load_id=summary.load_id))
    return replace(summary, first_receipts=receipts)
